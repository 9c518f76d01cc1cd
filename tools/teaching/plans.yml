# The teaching page's plans. A row of a class is [minutes, chapter, section, ...].
two_lectures:
  - title: The first lecture
    advice: >-
      Ask the class to read Chapter 1 first, since the recap only names its ideas. Work
      the four-point model in full: it returns at the end, where the two methods give
      different answers from the same ten numbers. State the delta method with the
      standard errors of Chapter 5, since the homework needs it.
    classes:
      - - [15, 1, estimators-and-estimates, sampling-distributions, bias-variance-and-mean-squared-error, consistency, sufficiency]
        - [15, 2, the-likelihood, the-maximum-likelihood-estimator, the-log-likelihood-and-the-score]
        - [25, 2, the-four-point-model, the-normal-model, the-mle-is-random]
        - [15, 3, existence, uniqueness, tractability, curvature, boundaries, flatness-and-rounding]
        - [20, 4, the-score-and-fisher-information, the-bound, several-parameters]
        - [20, 4, efficient-estimators, four-uses-of-the-bound]
        - [20, 5, the-conditions, consistency, asymptotic-normality, asymptotic-efficiency, asymptotic-unbiasedness]
        - [20, 6, moments-of-a-model-and-of-a-sample, the-method, the-normal-distribution, the-uniform-distribution]
        - [20, 7, the-four-point-model, a-beta-model-with-one-parameter, looking-back-at-the-first-lecture]
    homework: [geometric-mle, imperfect-test, geometric-bound, germination-odds, counting-taxis, nest-boxes]
  - title: The second lecture
    advice: >-
      This lecture is a run of examples, so its length is yours to choose. If time is
      short, leave the Weibull and the many peaks as reading, and keep invariance.
    classes:
      - - [20, 8, the-plug-in-form-of-the-method, the-normal-which-divisor, the-gamma-and-the-births]
        - [20, 8, the-uniform-a-much-better-estimator, the-weibull-and-the-alders]
        - [20, 9, what-has-to-be-shown, a-smooth-hill, a-cliff]
        - [10, 9, infinitely-many-peaks]
        - [25, 10, the-mle-sees-only-a-sufficient-statistic, the-pareto-a-closed-form, the-gamma-shape-newtons-method]
        - [15, 10, the-beta-two-equations, the-weibull-no-reduction]
        - [20, 11, the-likelihood-of-a-function, the-width-of-a-uniform-distribution, profiling-out-a-nuisance-parameter]
        - [15, 11, invariance, what-invariance-gives-and-what-it-does-not]
        - [25, 12, matching-quantiles, the-exact-risk, the-best-level]
    homework: [rainfall-totals, pareto-threshold, lost-records, logistic-newton, sea-wall, sprinkler]

four_weeks:
  - title: "Week 1: Estimators and likelihood"
    advice: >-
      Prove the factorisation theorem in the discrete case. In the second class, let
      the room fit the normal density by hand before you differentiate anything.
    classes:
      - - [20, 1, estimators-and-estimates, sampling-distributions]
        - [25, 1, bias-variance-and-mean-squared-error, consistency]
        - [30, 1, sufficiency]
        - [15, 1, improving-an-estimator, best-unbiased-estimators]
      - - [20, 2, the-likelihood, the-maximum-likelihood-estimator, the-log-likelihood-and-the-score]
        - [35, 2, the-four-point-model, the-normal-model, the-mle-is-random]
        - [15, 3, existence, uniqueness]
        - [20, 3, tractability, curvature, boundaries, flatness-and-rounding]
    homework: [two-thermometers, what-to-keep, geometric-mle, unseen-zeros, imperfect-test, theta-to-two-theta]
  - title: "Week 2: How good can an estimator be?"
    advice: >-
      This is the hardest week, and the later chapters lean on it most. Prove the bound
      and asymptotic normality, and only sketch consistency. Skip the tools from
      probability only if the class knows Slutsky's theorem and the delta method.
    classes:
      - - [30, 4, the-score-and-fisher-information, the-bound]
        - [25, 4, efficient-estimators, four-uses-of-the-bound]
        - [10, 4, a-bound-that-cannot-be-reached]
        - [25, 4, several-parameters, where-the-bound-does-not-apply]
      - - [15, 5, tools-from-probability]
        - [20, 5, the-conditions, consistency]
        - [35, 5, asymptotic-normality, asymptotic-efficiency, asymptotic-unbiasedness]
        - [20, 5, several-parameters, when-the-conditions-fail]
    homework: [geometric-bound, bound-beaten, germination-odds, outbreak-sizes, mean-equals-variance]
  - title: "Week 3: Moments, and what they cost"
    advice: >-
      Ask of each moment estimator whether it is a function of the sufficient statistic.
      That one question runs through both classes.
    classes:
      - - [20, 6, moments-of-a-model-and-of-a-sample, the-method]
        - [15, 6, the-normal-distribution, the-uniform-distribution]
        - [15, 6, large-samples, when-the-equations-fail]
        - [40, 7, the-four-point-model, a-beta-model-with-one-parameter, looking-back-at-the-first-lecture]
      - - [25, 8, the-plug-in-form-of-the-method, the-normal-which-divisor, the-gamma-and-the-births]
        - [25, 8, the-uniform-a-much-better-estimator, the-weibull-and-the-alders]
        - [25, 9, what-has-to-be-shown, a-smooth-hill, a-cliff]
        - [15, 9, infinitely-many-peaks]
    homework: [counting-taxis, one-reading, nest-boxes, births-lognormal, perfect-agreement, pareto-threshold]
  - title: "Week 4: Computing, profiling and quantiles"
    advice: >-
      The first class suits a computer room: the students can run Chapter 10 and give
      Newton's method a bad start.
    classes:
      - - [25, 10, the-mle-sees-only-a-sufficient-statistic, the-pareto-a-closed-form]
        - [25, 10, the-gamma-shape-newtons-method]
        - [25, 10, the-beta-two-equations, the-weibull-no-reduction]
        - [15, 11, the-likelihood-of-a-function, the-width-of-a-uniform-distribution]
      - - [20, 11, profiling-out-a-nuisance-parameter]
        - [25, 11, invariance, what-invariance-gives-and-what-it-does-not]
        - [35, 12, matching-quantiles, the-exact-risk, the-best-level]
        - [10, 12, robustness]
    homework: [lost-records, logistic-newton, sea-wall, exponential-power, sprinkler, as-often-above]

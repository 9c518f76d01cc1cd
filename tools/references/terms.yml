# What the index can't tell from the chapters. See docs/writing.md.

# Bold words are entries. These, by chapter, are reworded or (if blank) left out.
bold:
  1:
    {Poisson: , normal: , Uniform: , consistent: consistency, loss: loss function,
     converges in probability: convergence in probability, complete: completeness,
     sufficient: sufficient statistic, minimal: minimal sufficient statistic,
     unbiased: unbiased estimator}
  2: {prior: }
  3: {identifiable: identifiability, convex: convex set, strictly concave: concavity}
  4: {regular: regular model, efficient: efficient estimator, trace form: }
  5:
    {one: , almost surely: almost sure convergence, in law: convergence in law,
     in probability: convergence in probability,
     in distribution: convergence in distribution,
     asymptotically efficient: asymptotic efficiency,
     asymptotically unbiased: asymptotic unbiasedness,
     uniformly integrable: uniform integrability}
  6: {exists: , lognormal: lognormal distribution}
  8: {population: , sample: }
  9: {gap: , stationary: stationary point, sinc-squared: sinc-squared distribution}
  11: {range: , MLE of $\eta$: }
  12: {level: level of a quantile, censored: , rank: , explosion: , implosion: }
  13:
    {level: confidence level, approximate: , smallest: ,
     nonparametric: nonparametric bootstrap, parametric: parametric bootstrap}
  14: {Rayleigh: Rayleigh distribution, lognormal: }
  15:
    {Uniform: , Cauchy: , Two samples: , curved: curved exponential family,
     ancillary: ancillary statistic}
  16:
    {marginal: marginal distribution, shrunk: shrinkage, conjugate: conjugate prior,
     improper: improper prior, inverse gamma: inverse gamma distribution,
     least Bayes risk: , the loss is squared error: , dominates: domination,
     admissible: admissibility, minimax: minimax estimator,
     least favourable: least favourable prior, positive-part: positive-part estimator}
  17:
    {what was actually observed: , right-censored: right censoring,
     type I: type I censoring, type II: type II censoring, truncated: truncation,
     multinomial: multinomial distribution, separated: separation}

# Further entries, under a label or under a chapter's number and a heading's anchor.
# They come before the bold words, so the first place given is the one that teaches.
places:
  1#the-normal-sample: [sample mean, sample variance, chi-squared distribution]
  thm-bias-variance: [bias–variance decomposition]
  thm-factorisation: [factorisation theorem, Fisher–Neyman factorisation]
  thm-rao-blackwell: [Rao–Blackwell theorem]
  thm-lehmann-scheffe: [Lehmann–Scheffé theorem]
  2#the-four-point-model: [four-point model]
  2#the-normal-model: ["normal distribution, MLE"]
  thm-bias-sample-variance: [Bessel's correction, unbiased estimator of the variance]
  thm-existence: [existence of the MLE]
  3#uniqueness: [uniqueness of the MLE]
  3#boundaries: [boundary of the parameter space]
  3#underflow: [underflow]
  def-regular-model: [regularity conditions]
  thm-cramer-rao-bound: [Cramér–Rao bound, Cramér–Rao lower bound, information inequality]
  4#where-the-bound-does-not-apply: [non-regular model]
  4#a-binomial-count: [binomial distribution, Bernoulli distribution]
  def-conditions-large-sample-theory: [regularity conditions]
  thm-four-limit-theorems:
    [central limit theorem, law of large numbers, Slutsky's theorem,
     continuous mapping theorem]
  thm-delta-method: [delta method]
  thm-mle-consistency: [consistency of the MLE]
  thm-mle-normality: [asymptotic normality]
  5#asymptotic-efficiency: [superefficiency]
  6#the-method: [method of moments]
  6#the-normal-distribution: ["normal distribution, moment estimator"]
  6#the-uniform-distribution: ["uniform distribution, moment estimator"]
  8#the-plug-in-form-of-the-method: [plug-in estimator]
  8#the-normal-which-divisor: [divisor n or n − 1]
  8#the-gamma-and-the-births: ["gamma distribution, moment estimator"]
  8#the-weibull-and-the-alders: ["Weibull distribution, moment estimator"]
  9#the-exponential-mean: ["exponential distribution, MLE"]
  9#a-cliff: ["uniform distribution, MLE"]
  10#the-pareto-a-closed-form: ["Pareto distribution, MLE"]
  10#the-gamma-shape-newtons-method: ["gamma distribution, MLE"]
  def-newton-method: [Newton's method, Newton–Raphson method]
  10#the-beta-two-equations: ["beta distribution, MLE"]
  10#the-weibull-no-reduction: ["Weibull distribution, MLE"]
  thm-invariance-mle: [invariance of the MLE]
  def-quantile-sample-quantile: [median]
  thm-renyi-representation: [Rényi's representation]
  12#robustness: [robustness, outlier]
  thm-second-order-delta-method: [second-order delta method]
  thm-wilks: [Wilks's theorem, likelihood ratio]
  13#does-the-model-fit: [goodness of fit]
  def-q-q-plot: [Q–Q plot]
  def-akaike-information-criterion: [Akaike's information criterion]
  def-exponential-family: [exponential family]
  thm-basu: [Basu's theorem]
  lem-stein-identity: [Stein's identity]
  thm-james-stein: [James–Stein estimator]
  17#censoring: [censoring]
  17#frequency-tables: [frequency table, "Poisson distribution, MLE"]
  thm-least-squares: [least squares]
  17#the-normal-linear-model: [linear regression]
  def-em-algorithm: [EM algorithm, expectation–maximisation algorithm]
  17#when-the-model-is-wrong: [misspecification]

# Each is an entry that says "see", and search reads it as its long form.
abbreviations:
  AIC: Akaike's information criterion
  ARE: asymptotic relative efficiency
  CI: confidence interval
  CLT: central limit theorem
  CRB: Cramér–Rao bound
  CRLB: Cramér–Rao bound
  ECDF: empirical distribution function
  KL: Kullback–Leibler divergence
  LLN: law of large numbers
  MLE: maximum likelihood estimator
  MoM: method of moments
  MSE: mean squared error
  MVUE: uniformly minimum variance unbiased estimator
  QQ: Q–Q plot
  RSS: residual sum of squares
  SE: standard error
  UMVUE: uniformly minimum variance unbiased estimator

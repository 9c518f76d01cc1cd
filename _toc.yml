format: jb-book
root: chapters/welcome
parts:
  - caption: I. Likelihood, information and moments
    chapters:
      - file: chapters/01-estimators
      - file: chapters/02-maximum-likelihood
      - file: chapters/03-misbehaving-maxima
      - file: chapters/04-cramer-rao
      - file: chapters/05-large-samples
      - file: chapters/06-moments
      - file: chapters/07-likelihood-against-moments
  - caption: II. Estimation in practice
    chapters:
      - file: chapters/08-real-data
      - file: chapters/09-finding-the-mle
      - file: chapters/10-numerical-mles
      - file: chapters/11-profile-likelihood
      - file: chapters/12-quantiles
  - caption: III. Beyond the lectures
    chapters:
      - file: chapters/13-intervals-and-fit
      - file: chapters/14-your-own-model
      - file: chapters/15-best-unbiased
      - file: chapters/16-bayes-and-shrinkage
      - file: chapters/17-beyond-one-sample
  - caption: Workbook
    chapters:
      - file: chapters/workbook/introduction
      - file: chapters/workbook/progress
      - glob: chapters/workbook/[0-9]*
      - glob: chapters/workbook/mock-*
      - file: chapters/workbook/practice
  - caption: Solutions
    chapters:
      - glob: chapters/solutions/*
  - caption: Appendices
    chapters:
      - file: chapters/appendix/revision-sheet
      - file: chapters/appendix/notation
      - file: chapters/appendix/lecture-map
      - file: chapters/appendix/teaching
      - file: chapters/appendix/explorers
      - file: chapters/appendix/api
      - file: chapters/appendix/source
      - file: chapters/appendix/data
      - file: chapters/appendix/bibliography
      - file: chapters/appendix/index

"""What a student types, and the place that should come first."""

from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

FIRST = {
    "04-cramer-rao.html#thm-cramer-rao-bound": [
        *("Cramer Rao", "cramér–rao", "CRLB", "crlb", "cramer-rao lower bound"),
    ],
    "04-cramer-rao.html#thm-efficiency-criterion": ["Theorem 4.6", "thm 4.6"],
    "04-cramer-rao.html#eq-cramer-rao": ["(4.2)", "equation 4.2"],
    "workbook/04-cramer-rao.html#exercise-4-1-": ["Exercise 4.1"],
    "06-moments.html#the-method": ["method of moments", "MoM"],
    "01-estimators.html#sufficiency": ["sufficient", "sufficiency", "suffic"],
    "01-estimators.html#def-sufficient": ["what is a sufficient statistic?"],
    "01-estimators.html#def-bias": ["MSE", "bias", "unbiased"],
    "01-estimators.html#thm-bias-variance": ["bias variance tradeoff"],
    "01-estimators.html#def-umvue": ["UMVUE", "umvues"],
    "01-estimators.html#thm-factorisation": ["factorization"],
    "01-estimators.html#thm-lehmann": ["lehmann scheffe"],
    "02-maximum-likelihood.html#": ["MLE", "liklihood", "loglikelihood", "score"],
    "04-cramer-rao.html#def-score": ["Fisher information"],
    "05-large-samples.html#": ["ARE", "delta method", "CLT", "asymptotic normality"],
    "07-likelihood-against-moments.html#": ["chapter 7"],
    "09-finding-the-mle.html#a-cliff": ["MLE of uniform"],
    "10-numerical-mles.html#": ["newton raphson", "gamma mle"],
    "11-profile-likelihood.html#": ["invariance", "profile likelihood"],
    "13-intervals-and-fit.html#": ["bootstrap", "qq plot", "AIC", "Wilks"],
    "17-beyond-one-sample.html#": ["EM", "censoring"],
    "17-beyond-one-sample.html#frequency-tables": ["poisson mle"],
    "17-beyond-one-sample.html#regression-for-counts": ["poisson regression"],
    "appendix/api.html#mas713.Density": ["Density"],
}


def search(visit, query):
    return visit(f"search.html?{urlencode({'q': query})}")


def test_the_place_that_teaches_comes_first(visit):
    expected = {query: place for place, queries in FIRST.items() for query in queries}
    found = search(visit, "").evaluate(
        """async queries => {
          const rank = ranker(await loadData("search"));
          return queries.map(query => rank(query).found[0]?.address ?? "");
        }""",
        list(expected),
    )
    assert {
        query: address
        for query, address in zip(expected, found, strict=True)
        if not address.startswith(f"chapters/{expected[query]}")
    } == {}


@pytest.mark.both_ways
def test_results_have_excerpts_and_follow_the_typing(visit):
    page = search(visit, "Theorem 4.6")
    first = page.locator(".found li").first
    expect(first).to_contain_text("4. The Cramér–Rao bound")
    expect(first).to_contain_text("In a regular model")
    expect(first.locator("mjx-container").first).to_be_visible()
    page.locator(".bd-search-container input").fill("voltmeter")
    expect(page.locator(".found mark").first).to_contain_text("voltmeter")
    expect(page.locator(".found [data-mjx-error]")).to_have_count(0)
    assert page.url.endswith("?q=voltmeter")


def test_a_query_stays_text(visit):
    query = r"""<img src=zqzq onerror="zqzq()"> \(zqzq\) (*"""
    page = search(visit, query)
    expect(page.get_by_role("status")).to_contain_text("doesn't have “img”")
    expect(page.locator(".bd-search-container input")).to_have_value(query)
    expect(page.locator(".bd-search-container img, [role=status] *")).to_have_count(0)


def test_no_excerpt_can_give_a_solution_away(site):
    sentence = "The bound rules out fewer districts"
    for edition in ("workbook", "solutions"):
        page = site / "chapters" / edition / "04-cramer-rao.html"
        assert sentence in page.read_text(encoding="utf-8")
    searched = (site / "_static/data/search.js").read_text(encoding="utf-8")
    assert "a crew drills until it strikes water" in searched
    assert sentence not in searched

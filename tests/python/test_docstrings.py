import doctest
import functools
import inspect

import pytest

import caracole


def public():
    yield "caracole", caracole
    for name in caracole.__all__:
        item = getattr(caracole, name)
        if not inspect.isclass(item):
            yield name, item
        elif not issubclass(item, Exception):
            yield name, item
            for member_name, member in inspect.getmembers(item):
                is_code = inspect.isfunction(member) or isinstance(member, functools.cached_property)
                if is_code and not member_name.startswith("_"):
                    yield f"{name}.{member_name}", member


# Each once, however many classes inherit it.
DOCUMENTED = dict({id(item): (name, item) for name, item in public()}.values())


@pytest.mark.parametrize("name", DOCUMENTED)
def test_it_has_an_example_that_holds(name):
    text = inspect.getdoc(DOCUMENTED[name])
    examples = doctest.DocTestParser().get_doctest(text, {"caracole": caracole}, name, None, None)
    outcome = doctest.DocTestRunner(verbose=False).run(examples)
    assert outcome.attempted > 0
    assert outcome.failed == 0


def test_nothing_else_is_public():
    assert {name for name in vars(caracole) if not name.startswith("_")} == set(caracole.__all__)

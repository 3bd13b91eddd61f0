import pytest

from holdwater.repo.patterns import matching
from holdwater.setup.typed_command import pattern_from_root


@pytest.mark.parametrize("folder", ["app/id", "app/[id]", "app/*", "app/?"])
def test_an_input_is_looked_for_in_the_folder_where_it_was_typed(folder):
    paths = [f"{folder}/page.js", "app/i/page.js"]
    assert matching([pattern_from_root("*.js", folder)], paths) == paths[:1]

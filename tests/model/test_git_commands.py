import subprocess

from holdwater.model.git_commands import git_add


def test_the_pasted_command_stages_just_those_files(repo):
    paths = ["-A", ":x", "a b/$(c).json", "plain.md"]
    for path in [*paths, "other"]:
        repo.write(path, "text")
    subprocess.run(["sh", "-c", git_add(paths)], cwd=repo.root, check=True)
    assert repo.git("ls-files").splitlines() == paths

from holdwater.calculator.run_list import list_runs

__all__ = ["list_runs"]

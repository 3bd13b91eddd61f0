from holdwater.calculator.declared.usability import problems_with

__all__ = ["problems_with"]

from holdwater.calculator.live.feasibility import unreachable

__all__ = ["unreachable"]

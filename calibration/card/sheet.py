from calibration.card.printout import Lettering, Printout, Rect

Sheet, Style = Printout, Lettering
__all__ = ["Rect", "Sheet", "Style"]

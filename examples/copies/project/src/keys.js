export const withKeys = (tour) => addEventListener("keydown", tour.next);

export function tour(steps) {
  let current = 0;
  const show = () => document.querySelector(steps[current].target).scrollIntoView();
  return {
    start: show,
    next() {
      current = Math.min(current + 1, steps.length - 1);
      show();
    },
  };
}

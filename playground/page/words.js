export const figure = (number) => number.toLocaleString("en");

// As in "1 floor" and "1,200 floors".
export const counted = (count, noun) => `${figure(count)} ${noun}${count === 1 ? "" : "s"}`;

// The keyboard pass: Enter goes from one score to the next, and saves after the last.
document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.matches("#paper-pass input")) return;
  const later = (score) => event.target.compareDocumentPosition(score) & Node.DOCUMENT_POSITION_FOLLOWING;
  const next = [...document.querySelectorAll("#paper-pass input.score")].find(later);
  if (!next) return;
  event.preventDefault();
  next.focus();
  next.select();
});

// Scores that are typed and not saved must not go without a word.
addEventListener("beforeunload", (event) => {
  if ([...document.querySelectorAll("#paper-pass:not([aria-busy]) .score")].some((score) => score.value))
    event.preventDefault();
});

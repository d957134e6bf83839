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

const body = document.querySelector("#students tbody");
const rows = [...body.rows];
const texts = rows.map((row) => [...row.cells].map((cell) => cell.textContent).join(" ").toLowerCase());
const search = document.getElementById("search");
search.hidden = false;
search.addEventListener("input", (event) => {
  const wanted = event.target.value.trim().toLowerCase();
  // The phrase if any row has it, so that "student 12" finds one student; otherwise each word.
  const words = texts.some((text) => text.includes(wanted)) ? [wanted] : wanted.split(/\s+/);
  rows.forEach((row, index) => (row.hidden = !words.every((word) => texts[index].includes(word))));
  search.querySelector("output").value = `${rows.filter((row) => !row.hidden).length} of ${rows.length} shown`;
});

const headings = [...document.querySelectorAll("#students thead th")];
const { compare } = new Intl.Collator(undefined, { numeric: true });
headings.forEach((heading, column) =>
  heading.addEventListener("click", () => {
    const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
    headings.forEach((other) => other.removeAttribute("aria-sort"));
    heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
    const order = heading.classList.contains("number") ? (a, b) => a - b : compare;
    const keyed = rows.map((row) => [row.cells[column].dataset.value ?? row.cells[column].textContent.trim(), row]);
    // No score is not a low score: empty cells go last either way.
    keyed.sort(([a], [b]) => (a === "") - (b === "") || sign * order(a, b));
    body.append(...keyed.map(([, row]) => row));
  }),
);

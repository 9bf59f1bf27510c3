{% include "search.js" %}

const body = document.querySelector("#students tbody");
const rows = [...body.rows];
searchRows(document.getElementById("search"), rows);

const headings = [...document.querySelectorAll("#students thead th")];
const { compare } = new Intl.Collator(undefined, { numeric: true });

function sortBy(column, sign) {
  const heading = headings[column];
  headings.forEach((other) => other.removeAttribute("aria-sort"));
  heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
  const order = heading.classList.contains("number") ? (a, b) => a - b : compare;
  const keyed = rows.map((row) => [row.cells[column].dataset.value ?? row.cells[column].textContent.trim(), row]);
  // No score is not a low score: empty cells go last either way.
  keyed.sort(([a], [b]) => (a === "") - (b === "") || sign * order(a, b));
  body.append(...keyed.map(([, row]) => row));
}

headings.forEach((heading, column) =>
  heading.addEventListener("click", () => {
    const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
    sortBy(column, sign);
    remember({ column, sign });
  }),
);
if (headings[chosen.column]) sortBy(chosen.column, chosen.sign);

{% include "search.js" %}

const onlyFailed = document.querySelector("#filter [type=checkbox]");
searchRows(
  document.getElementById("filter"),
  [...document.querySelectorAll(".matrix tbody tr")],
  (row) => `${row.cells[0].textContent} ${row.cells[1].textContent} ${row.querySelector(".first").textContent}`,
  (row) => !onlyFailed.checked || "failed" in row.dataset,
);

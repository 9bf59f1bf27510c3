{% include "search.js" %}

const onlyFailed = document.querySelector("#filter [type=checkbox]");
searchRows(
  document.getElementById("filter"),
  [...document.querySelectorAll(".matrix tbody tr")],
  (row) => !onlyFailed.checked || "failed" in row.dataset,
);

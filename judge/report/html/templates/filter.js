const filter = document.getElementById("filter");
const [search, onlyFailed] = filter.querySelectorAll("input");
const rows = [...document.querySelectorAll(".matrix tbody tr")];
const texts = rows.map((row) => `${row.cells[0].textContent} ${row.cells[1].textContent}`.toLowerCase());
filter.hidden = false;
filter.addEventListener("input", () => {
  const words = search.value.toLowerCase().split(/\s+/);
  rows.forEach((row, index) => {
    const matches = words.every((word) => texts[index].includes(word));
    row.hidden = !matches || (onlyFailed.checked && !("failed" in row.dataset));
  });
  filter.querySelector("output").value = `${rows.filter((row) => !row.hidden).length} of ${rows.length} shown`;
});

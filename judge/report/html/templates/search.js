// Filters rows by the words in a search box. A verdict's code matches only that verdict, or a whole word.
function searchRows(form, rows, describe, isWanted = () => true) {
  const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().replace(/[øłđı]/g, (letter) => "oldi"["øłđı".indexOf(letter)]);
  const codes = {{ Verdict|map("lower")|list|tojson }};
  const texts = rows.map((row) => plain(describe(row)));
  const [box, tick] = form.querySelectorAll("input");
  const has = (index, word) =>
    codes.includes(word) ? texts[index].split(/[^\p{L}\p{N}]+/u).includes(word) : texts[index].includes(word);
  const filter = () => {
    const phrase = plain(box.value.trim());
    // The phrase if any row has it, so that "student 12" finds one student; otherwise each word.
    const words = rows.some((_, index) => has(index, phrase)) ? [phrase] : phrase.split(/\s+/);
    rows.forEach((row, index) => (row.hidden = !(isWanted(row) && words.every((word) => has(index, word)))));
    const shown = rows.filter((row) => !row.hidden).length;
    form.querySelector("output").value = shown < rows.length || phrase ? `${shown} of ${rows.length} shown` : "";
  };
  form.hidden = false;
  form.addEventListener("input", () => {
    history.replaceState({ search: box.value, ticked: tick?.checked }, "");
    filter();
  });
  if (history.state?.search !== undefined) {
    box.value = history.state.search; // after Back
    if (tick) tick.checked = history.state.ticked;
    filter();
  }
}

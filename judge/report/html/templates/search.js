// Filters rows by a search box. This mirrors judge/report/search.py, which makes each row's `data-entry`.
const SPELLINGS = {{ search_spellings|tojson }};
const KEYWORDS = {{ search_keywords|tojson }};

const respelt = (text) => [...text].map((letter) => SPELLINGS[letter] ?? letter).join("");
const plain = (text) => respelt(respelt(text).normalize("NFKD").toLowerCase().replace(/\p{M}/gu, ""));

// Returns the entries that have a term. With `isStrict`, it must start where a word does.
function having(entries, term, isStrict = false) {
  const same = /[0-9@]/.test(term) ? entries.filter((entry) => entry.ids.includes(term)) : [];
  if (same.length) return same;
  if (term.includes("@")) return entries.filter((entry) => entry.ids.some((own) => own.includes(term)));
  const words = (term.match(/[\p{L}\p{N}]+/gu) ?? []).join(" ");
  const start = /(^| )[0-9]+$/.test(words) ? ` ${words} ` : ` ${words}`;
  const fields = /^[0-9 ]+$/.test(words) ? ["names"] : ["names", "text"];
  for (const wanted of isStrict ? [start] : [start, words]) {
    for (const field of fields) {
      const found = entries.filter((entry) => entry[field].includes(wanted));
      if (found.length) return found;
    }
  }
  return [];
}

// Returns a set of entries for each part of the query.
function matches(entries, query) {
  let rest = ` ${plain(query).replace(/[\s,;<>"()]+/g, " ")} `;
  const found = [];
  for (const [word, tag] of KEYWORDS) {
    if (!rest.includes(` ${word} `)) continue;
    rest = rest.replaceAll(` ${word} `, " ");
    found.push(entries.filter((entry) => entry.tags.includes(tag) || entry.names.includes(` ${word} `)));
  }
  const terms = rest.split(" ").filter(Boolean);
  const together = terms.length > 1 ? having(entries, terms.join(" "), true) : [];
  found.push(...(together.length ? [together] : terms.map((term) => having(entries, term))));
  return found.map((each) => new Set(each));
}

// What the reader chose is kept for Back. A link within the page starts a new entry, which gets it too.
const chosen = { ...history.state };
const remember = (more) => history.replaceState(Object.assign(chosen, more), "");
addEventListener("hashchange", () => remember({}));

function searchRows(form, rows, isWanted = () => true) {
  const entries = rows.map((row) => JSON.parse(row.dataset.entry));
  const [box, tick] = form.querySelectorAll("input");
  const filter = () => {
    const found = matches(entries, box.value);
    rows.forEach((row, at) => (row.hidden = !(isWanted(row) && found.every((each) => each.has(entries[at])))));
    const shown = rows.filter((row) => !row.hidden).length;
    form.querySelector("output").value = shown < rows.length || found.length ? `${shown} of ${rows.length} shown` : "";
  };
  form.hidden = false;
  form.addEventListener("input", () => {
    remember({ search: box.value, ticked: tick?.checked });
    filter();
  });
  if (chosen.search !== undefined) {
    box.value = chosen.search;
    if (tick) tick.checked = chosen.ticked;
    filter();
  }
}

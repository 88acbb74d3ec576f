"""From a file's bytes to audited lists. Nothing here touches the database.

1. `files` gives worksheets of tidy text. `layout` finds each one's header and what its cells are, and `parts`
   takes one apart that holds several tables.
2. A `Reading` goes through such a `grid` once. It gives each column and row a meaning, and counts the list
   again. Each game has its share of that in `imports.games`, and these modules hold what they have in common:
   - Cells: `values`, `dates`, `words`, and the `headings` that propose `meanings`
   - Who played, when and where: `names` and `places`
   - What the file says twice: `formulas`, applied to rows in `result_rows` and to columns in `sums`
   - The kinds of list: `members`, `deal_lists`, and `result_columns` followed by `results`
3. Wherever the file could mean something else, the reading must call `choose` or `test`. These take an
   option silently only if it is far ahead of the others. Otherwise they note an assumption, or ask.
4. `search` reads the grid with each option of each `test`, and counts the faults that each leaves.
5. `audit` runs all this, and `worksheets` joins the tables into one `report`.

Evidence is weighed in bits: what would come about by chance once in a thousand files weighs ten.
"""

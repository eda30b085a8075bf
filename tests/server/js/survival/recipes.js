// What a crafting grid makes, by minecraft-data's recipes.

// The data lists each recipe for one material at a time, where the game lets materials be mixed.
const STAND_INS = [
  [/^(?:stripped_)?(\w+?)_(?:log|wood)$/, '$1_log'],
  [/^\w+_planks$/, 'oak_planks'],
  [/^(cobbled_deepslate|blackstone)$/, 'cobblestone'],
  [/^charcoal$/, 'coal']
]

function trim (rows) {
  const columns = rows.flatMap((row) => row.flatMap((name, column) => name ? [column] : []))
  const filled = rows.map((row) => row.some(Boolean))
  const [left, right] = [Math.min(...columns), Math.max(...columns)]
  return rows.slice(filled.indexOf(true), filled.lastIndexOf(true) + 1)
    .map((row) => Array.from({ length: right - left + 1 }, (_, column) => row[left + column] ?? ''))
}

const shaped = (rows) => trim(rows).join('/')
const shapeless = (names) => `any order: ${names.filter(Boolean).sort()}`

function recipeBook (registry) {
  const nameOf = (id) => registry.items[id]?.name
  const book = new Map()
  for (const { inShape, ingredients, result } of Object.values(registry.recipes).flat()) {
    const rows = inShape?.map((row) => row.map(nameOf))
    const mirrored = rows && trim(rows).map((row) => row.reverse())
    const keys = rows ? [shaped(rows), shaped(mirrored)] : [shapeless(ingredients.map(nameOf))]
    for (const key of keys) book.set(key, { name: nameOf(result.id), count: result.count })
  }
  const lookUp = (rows) => book.get(shaped(rows)) ?? book.get(shapeless(rows.flat()))
  const plain = (name) => name && STAND_INS.reduce((text, [pattern, usual]) => text.replace(pattern, usual), name)
  return (rows) => lookUp(rows) ?? lookUp(rows.map((row) => row.map(plain))) ?? null
}

module.exports = { recipeBook }

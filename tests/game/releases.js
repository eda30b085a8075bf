// Prints what minecraft-data has for a release: its items, its blocks with their properties, and its crafting grids.
'use strict'

const data = require('minecraft-data')(process.argv[2])

const named = id => id === null ? null : data.items[id].name
const inRowsOfThree = ids => [ids.slice(0, 3), ids.slice(3, 6), ids.slice(6)]
const valuesOf = ({ values }) => values ?? ['true', 'false']

console.log(JSON.stringify({
  items: data.itemsArray.map(item => item.name),
  blocks: Object.fromEntries(data.blocksArray.map(({ name, states }) =>
    [name, Object.fromEntries(states.map(state => [state.name, valuesOf(state)]))])),
  recipes: Object.values(data.recipes).flat().filter(({ result }) => result.count > 0).map(recipe => [
    named(recipe.result.id), recipe.result.count,
    (recipe.inShape ?? inRowsOfThree(recipe.ingredients)).map(row => row.map(named))
  ])
}))

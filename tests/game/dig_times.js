// Prints prismarine-block's dig time in ticks (null for never) for every block, with each [item, in water, in air] given.
'use strict'

const registry = require('prismarine-registry')('26.1')
const Block = require('prismarine-block')(registry)

// Its data gives these blocks no fast tool: a stray tag, or a compound material with every speed left at 1.
const mended = material => material === 'incorrect_for_wooden_tool' ? 'mineable/pickaxe' : material.split(';').at(-1)

const cases = JSON.parse(process.argv[2])
console.log(JSON.stringify(Object.fromEntries(registry.blocksArray.map(({ name, defaultState }) => {
  const block = Block.fromStateId(defaultState, 0)
  block.material = name === 'bamboo' ? 'mineable/axe' : mended(block.material)
  return [name, cases.map(([item, inWater, inAir]) =>
    block.digTime(registry.itemsByName[item]?.id ?? null, false, inWater, inAir) / 50)]
}))))

// Furnaces take 200 ticks an item, and burn their fuel whether or not it is needed to the end.
const { lessOne } = require('./stacks')

const COOKING_TICKS = 200
const PRODUCTS = [
  [/^raw_(iron|gold|copper)$/, '$1_ingot'],
  [/^(beef|porkchop|mutton|chicken|cod|salmon)$/, 'cooked_$1'],
  [/^.*_log$/, 'charcoal'],
  [/^sand$/, 'glass'],
  [/^cobblestone$/, 'stone'],
  [/^stone$/, 'smooth_stone'],
  [/^clay_ball$/, 'brick'],
  [/^potato$/, 'baked_potato']
]
const FUELS = [
  [/^(char)?coal$/, 1600],
  [/_(log|planks|wood)$|^crafting_table$/, 300],
  [/^wooden_/, 200],
  [/^stick$|_sapling$/, 100]
]

exports.burnTicks = (name) => FUELS.find(([pattern]) => pattern.test(name))?.[1] ?? 0

function productOf (name) {
  const rule = PRODUCTS.find(([pattern]) => pattern.test(name))
  return rule && name.replace(...rule)
}

exports.tick = (serv) => {
  for (const furnace of serv.overworld.containers.values()) if (furnace.name === 'furnace') burn(furnace)
}

function burn (furnace) {
  const { slots } = furnace
  const [input, fuel, output] = slots
  const product = input && productOf(input.name)
  const working = product && (!output || (output.name === product && output.count < 64))
  furnace.fire = Math.max(0, (furnace.fire ?? 0) - 1)
  if (!furnace.fire && working && fuel) {
    furnace.fire = exports.burnTicks(fuel.name)
    slots[1] = lessOne(fuel)
  }
  furnace.cooked = working && furnace.fire ? (furnace.cooked ?? 0) + 1 : 0
  if (furnace.cooked < COOKING_TICKS) return
  furnace.cooked = 0
  slots[0] = lessOne(input)
  slots[2] = { name: product, count: (output?.count ?? 0) + 1 }
}

// The stations, as their windows look on the wire: slots, properties and buttons. Each knows a few recipes only.
const { MERCHANT } = require('./merchant')
const { lessOne, toPacket, withCount } = require('./stacks')

const BREW_TICKS = 40 // The game takes 400, which a client need not know.
const BREWS = { 'water nether_wart': 'awkward', 'awkward sugar': 'swiftness', 'awkward magma_cream': 'fire_resistance' }
const ENCHANTMENTS = [['unbreaking', 1, 2], ['efficiency', 1, 4], ['efficiency', 2, 7]]
const CUTS = [['andesite_slab', 2], ['andesite_stairs', 1], ['andesite_wall', 1]]
const stackOf = ([name, count]) => ({ name, count })

/** `product` is what the last slot shows, and `took` is called as that is taken. `most` limits a slot. */
const STATIONS = {
  enchanting_table: {
    type: 'enchantment',
    size: 2,
    most: (slot, { name }) => slot === 0 ? 1 : name === 'lapis_lazuli' ? 64 : 0,
    properties ({ own: [item] }, serv) {
      if (!/_pickaxe$|^book$/.test(item?.name) || item.enchantments) return [0, 0, 0, 0, -1, -1, -1, -1, -1, -1]
      const column = (read) => ENCHANTMENTS.map(read)
      return [...column((e) => e[2]), 0, ...column((e) => serv.idIn('enchantment', e[0])), ...column((e) => e[1])]
    },
    button (window, number, player) {
      const { own } = window
      const [name, level, needs] = ENCHANTMENTS[number]
      if (!own[0] || own[0].enchantments || player.levels < needs || !(own[1]?.count > number)) return
      own[0] = { ...own[0], name: own[0].name.replace(/^book/, 'enchanted_book'), enchantments: { [name]: level } }
      own[1] = withCount(own[1], own[1].count - number - 1)
      player.setLevels(player.levels - number - 1)
    }
  },
  anvil: {
    type: 'anvil',
    size: 3,
    /** As in the game, a name that the client has not typed is taken off. */
    product (window, serv) {
      const [base, addition] = window.own
      const label = window.typed || undefined
      const quarter = Math.floor(serv.registry.itemsByName[base?.name]?.maxDurability / 4)
      const mends = addition?.name === 'iron_ingot' && base?.name.startsWith('iron_') && base.wear
      window.used = mends ? Math.min(addition.count, Math.ceil(base.wear / quarter)) : 0
      const work = base && (mends || !addition) ? window.used + (label !== base.label) : 0
      window.cost = work && work + (base.penalty ?? 0)
      if (!work) return null
      if (!mends) return { ...base, label }
      const wear = Math.max(0, base.wear - window.used * quarter)
      return { ...base, label, wear, penalty: 2 * (base.penalty ?? 0) + 1 }
    },
    properties: ({ cost }) => [cost ?? 0],
    mayTake: ({ cost }, player) => player.levels >= cost,
    took ({ own, used, cost }, player) {
      own[0] = null
      own[1] = own[1] && withCount(own[1], own[1].count - used)
      player.setLevels(player.levels - cost)
    }
  },
  smithing_table: {
    type: 'smithing',
    size: 4,
    most: (slot, { name }) => [/_template$/, /^(diamond|iron)_(?!ingot)/, /_ingot$/][slot].test(name) ? 64 : 0,
    product ({ own: [template, base, addition] }) {
      if (!template || !base || !addition) return null
      const [pattern, material] = [template, addition].map(({ name }) => name.split('_')[0])
      if (pattern !== 'netherite') return { ...base, trim: { pattern, material } }
      return material === 'netherite' ? { ...base, name: base.name.replace('diamond', 'netherite') } : null
    },
    took: ({ own }) => [0, 1, 2].forEach((slot) => { own[slot] = lessOne(own[slot]) })
  },
  stonecutter: {
    type: 'stonecutter',
    size: 2,
    /** From 1.21.2 a server lists its recipes, in an order of its own. */
    opened (window, player, serv) {
      window.cuts = CUTS
      if (serv.registry.version['<']('1.21.2')) return
      window.cuts = CUTS.toReversed()
      const stoneCutterRecipes = window.cuts.map((cut) => ({
        input: { ids: [serv.registry.itemsByName.andesite.id] },
        slotDisplay: { type: 'item_stack', data: toPacket(serv, stackOf(cut)) }
      }))
      player._client.write('declare_recipes', { recipes: [], stoneCutterRecipes })
    },
    button: (window, number) => { window.chosen = window.cuts[number] },
    product: ({ own, chosen }) => own[0]?.name === 'andesite' && chosen ? stackOf(chosen) : null,
    took: ({ own }) => { own[0] = lessOne(own[0]) }
  },
  villager: MERCHANT,
  brewing_stand: {
    type: 'brewing_stand',
    size: 5,
    keeps: true,
    most: (slot, { name }) => slot < 3 ? Number(name === 'potion') : slot === 3 || name === 'blaze_powder' ? 64 : 0,
    properties: ({ block }) => [block.brewing ?? 0, block.fuel ?? 0]
  }
}
exports.STATIONS = STATIONS

exports.player = (player, serv) => {
  const client = player._client
  player.levels = 0
  player.setLevels = (level) => {
    player.levels = level
    client.write('experience', { experienceBar: 0, level, totalExperience: 0 })
  }

  /** Work the product out again, and tell the properties that have changed. */
  player.refreshStation = () => {
    const window = player.window()
    const { station, own, told } = window.bench ?? {}
    if (!station) return
    const product = station.product?.(window.bench, serv)
    if (station.product && JSON.stringify(product) !== JSON.stringify(own.at(-1))) own[own.length - 1] = product
    station.properties?.(window.bench, serv).forEach((value, property) => {
      if (told[property] !== value) client.write('craft_progress_bar', { windowId: window.id, property, value })
      told[property] = value
    })
  }
  const work = (change) => {
    const { bench } = player.window()
    if (bench) change(bench)
    player.refreshStation()
    player.sendChanges()
  }
  client.on('enchant_item', ({ enchantment }) => work((bench) => bench.station.button?.(bench, enchantment, player)))
  client.on('select_trade', ({ slot }) => work((bench) => bench.station.button?.(bench, slot, player)))
  client.on('name_item', ({ name }) => work((bench) => { bench.typed = name }))
  client.on('use_entity', ({ target, mouse }) => {
    player.trader = serv.things.get(target)
    if (mouse !== 1 && player.trader?.name === 'villager') player.openWindow(null, 'villager')
  })
}

exports.tick = (serv) => {
  for (const stand of serv.overworld.containers.values()) if (stand.name === 'brewing_stand') brew(stand)
  for (const player of serv.players) player.refreshStation()
}

function brew (stand) {
  const { slots } = stand
  if (!stand.fuel && slots[4]) [stand.fuel, slots[4]] = [20, lessOne(slots[4])]
  const results = slots.slice(0, 3).map((bottle) => bottle && BREWS[`${bottle.potion ?? 'water'} ${slots[3]?.name}`])
  if (!results.some(Boolean)) {
    stand.brewing = 0
  } else if (!stand.brewing) {
    if (stand.fuel) Object.assign(stand, { brewing: BREW_TICKS, fuel: stand.fuel - 1 })
  } else if (--stand.brewing === 0) {
    results.forEach((potion, slot) => { if (potion) slots[slot] = { ...slots[slot], potion } })
    slots[3] = lessOne(slots[3])
  }
}

// The inventory, and the windows of chests, furnaces and crafting tables. Each slot of a window is a
// reference, `[array, index]`, into the player's slots or the block's.
const nbt = require('prismarine-nbt')
const loadWindows = require('prismarine-windows')
const { recipeBook } = require('./recipes')
const { add, lessOne, range, toPacket } = require('./stacks')
const { STATIONS } = require('./stations')

const HOTBAR = 36
const KINDS = {
  ...STATIONS,
  chest: { type: 'generic_9x3', size: 27 },
  barrel: { type: 'generic_9x3', size: 27 },
  furnace: { type: 'furnace', size: 3 },
  lectern: { type: 'lectern', size: 1, alone: true },
  crafting_table: { type: 'crafting', size: 10, side: 3 }
}
const references = (array, indices = [...array.keys()]) => indices.map((index) => [array, index])

exports.server = (serv) => {
  serv.CARRIED = [...range(HOTBAR, 45), ...range(9, HOTBAR)]
  serv.recipeFor = recipeBook(serv.registry)
  serv.windowTypes = loadWindows(serv.registry).windows
  for (const world of Object.values(serv.worlds)) {
    world.containerAt = (at) => {
      const { name } = world.block(at)
      const key = String(at)
      if (!world.containers.has(key)) world.containers.set(key, { name, slots: Array(KINDS[name].size).fill(null) })
      return world.containers.get(key)
    }
  }
}

exports.player = (player, serv) => {
  const client = player._client
  let [opened, windowsOpened] = [null, 0]
  Object.assign(player, { cursor: null, stateId: 0, sentSlots: [] })

  player.handSlot = () => HOTBAR + player.selected
  player.held = () => player.slots[player.handSlot()]
  player.useUp = (slot = player.handSlot()) => { player.slots[slot] = lessOne(player.slots[slot]) }
  /** Returns how many did not fit. */
  player.receive = (stack, ...first) => add(serv, player.slots, [...new Set([...first, ...serv.CARRIED])], stack)
  player.wearOut = () => {
    const tool = player.held()
    const durability = serv.registry.itemsByName[tool?.name]?.maxDurability
    const wear = (tool?.wear ?? 0) + 1
    if (durability) player.slots[player.handSlot()] = wear < durability ? { ...tool, wear } : null
  }
  client.on('held_item_slot', ({ slotId }) => { player.selected = slotId })

  /** `own` is how many slots come before the carried ones, and `side` the size of a crafting grid. */
  player.window = () => opened ?? { id: 0, own: 9, side: 2, slots: references(player.slots) }

  player.openWindow = (at, name = player.world.block(at).name) => {
    if (!(name in KINDS)) return false
    player.closeWindow()
    const { type, size, side, alone } = KINDS[name]
    const station = STATIONS[name]
    const block = side || (station && !station.keeps) ? null : player.world.containerAt(at)
    const contents = block?.slots ?? Array(size).fill(null)
    const slots = [...references(contents), ...references(player.slots, alone ? [] : range(9, 45))]
    opened = { id: windowsOpened++ % 100 + 1, at, name, own: size, side, slots }
    if (station) opened.bench = { id: opened.id, station, block, own: contents, told: [] }
    const inventoryType = serv.windowTypes[`minecraft:${type}`].type
    const windowTitle = nbt.comp({ text: nbt.string(name) })
    client.write('open_window', { windowId: opened.id, inventoryType, windowTitle })
    player.sendWindow()
    player.refreshStation()
    station?.opened?.(opened.bench, player, serv)
    return true
  }

  player.closeWindow = () => {
    const { side = 0, slots, bench } = player.window()
    const grid = side ? slots.slice(0, 1 + side * side) : []
    const loose = [player.cursor, ...grid.slice(1).map(([array, index]) => array[index])]
    if (bench && !bench.block) loose.push(...bench.own.slice(0, bench.station.product && -1))
    for (const [array, index] of grid) array[index] = null
    for (const stack of loose.filter(Boolean)) {
      const left = player.receive(stack)
      if (left) player.toss({ ...stack, count: left })
    }
    if (opened) player.sentSlots = []
    player.cursor = opened = null
  }
  client.on('close_window', player.closeWindow)

  player.sendWindow = () => {
    const { id: windowId, slots } = player.window()
    player.sentSlots = slots.map(([array, index]) => array[index])
    const items = player.sentSlots.map((stack) => toPacket(serv, stack))
    const carriedItem = toPacket(serv, player.cursor)
    client.write('window_items', { windowId, stateId: ++player.stateId, items, carriedItem })
  }

  /** Stacks are replaced and never altered, so a slot has changed exactly when it holds another object. */
  player.sendChanges = () => {
    const { id: windowId, slots } = player.window()
    slots.forEach(([array, index], slot) => {
      if (array[index] === player.sentSlots[slot]) return
      player.sentSlots[slot] = array[index]
      client.write('set_slot', { windowId, stateId: ++player.stateId, slot, item: toPacket(serv, array[index]) })
    })
  }
}

exports.tick = (serv) => {
  for (const player of serv.players.filter(({ joined }) => joined)) {
    const { id, at, name } = player.window()
    if (at && (player.world.block(at).name !== name || player.position.distanceTo(at) > 8)) {
      player._client.write('close_window', { windowId: id })
      player.closeWindow()
    }
    player.sendChanges()
  }
}

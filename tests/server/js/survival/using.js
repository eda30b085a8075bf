// What a right click does to doors, beds and soil, and with food, shields and buckets.
const { otherPart } = require('./placing')

const RELEASE = 5
const EATING_TICKS = 32
const SLEEP_TICKS = 100
const [DUSK, DAWN] = [12_542, 23_460]
const [STANDING, SLEEPING] = [0, 2]
const OFFHAND = 45

exports.player = (player, serv) => {
  const change = (at, properties) => {
    const block = player.world.block(at)
    player.world.put(at, serv.stateOf(block.name, { ...block.getProperties(), ...properties }))
  }

  /** Returns whether the block took the click. */
  player.work = (at) => {
    const block = player.world.block(at)
    const { open, powered } = block.getProperties()
    if (player.openWindow(at)) return true
    if (/^(?!iron).*(door|gate)$/.test(block.name)) {
      for (const part of [at, otherPart(block, at)].filter(Boolean)) change(part, { open: !open })
    } else if (block.name === 'lever') {
      change(at, { powered: !powered })
    } else if (block.name.endsWith('_bed')) {
      if (serv.time >= DUSK && serv.time < DAWN) lieDown(at)
    } else if (/^(dirt|grass_block)$/.test(block.name) && player.held()?.name.endsWith('_hoe')) {
      player.world.put(at, serv.stateOf('farmland'))
      player.wearOut()
    } else {
      return false
    }
    return true
  }

  function lieDown (bed) {
    player.asleepSince = serv.tickCount
    serv.show(player, 'pose', 'pose', SLEEPING)
    serv.show(player, 'sleeping_pos', 'optional_block_pos', bed)
  }
  player.wake = () => {
    if (!player.asleepSince) return
    serv.show(player, 'pose', 'pose', STANDING)
    serv.show(player, 'sleeping_pos', 'optional_block_pos', undefined)
    player.asleepSince = undefined
  }

  player._client.on('use_item', ({ hand, rotation }) => {
    Object.assign(player, { yaw: rotation.x, pitch: rotation.y })
    const slot = hand === 1 || hand === 'off_hand' ? OFFHAND : player.handSlot()
    const name = player.slots[slot]?.name
    if (name?.endsWith('bucket')) useBucket(player, serv, slot)
    else if (name === 'fishing_rod') player.useRod(waterInSight(player, 12))
    else if (name?.endsWith('_boat') && waterInSight(player)) serv.launch(player, slot, waterInSight(player))
    else if (name === 'glass_bottle' && waterInSight(player)) {
      player.useUp(slot)
      player.receive({ name: 'potion', count: 1, potion: 'water' })
    } else if (name === 'shield' || name === 'potion' || (name in serv.registry.foodsByName && player.food < 20)) {
      player.using = { slot, name, since: serv.tickCount }
    }
  })
  player._client.on('block_dig', ({ status }) => { if (status === RELEASE) player.using = null })
  player._client.on('held_item_slot', () => { if (player.using?.slot !== OFFHAND) player.using = null })
}

/** The point at which the line of sight meets the surface. */
function waterInSight (player, reach = 4.5) {
  for (let distance = 0; distance < reach; distance += 0.02) {
    const point = player.eyes().plus(player.gaze().scale(distance))
    const { name, boundingBox } = player.world.block(point.floored())
    if (name === 'water' && point.y % 1 < 0.9) return point
    if (boundingBox === 'block') return
  }
}

/** A bucket acts along the line of sight, whatever block the client had in mind. */
function useBucket (player, serv, slot) {
  const { world } = player
  const fluid = player.slots[slot].name.replace(/_?bucket/, '')
  let last = player.eyes().floored()
  for (let distance = 0; distance < 5; distance += 0.02) {
    const at = player.eyes().plus(player.gaze().scale(distance)).floored()
    const { name, boundingBox } = world.block(at)
    const fills = !fluid && (name === 'water' || name === 'lava')
    if (fills || (fluid && boundingBox === 'block')) {
      const properties = world.block(at).getProperties()
      const soaks = fluid === 'water' && 'waterlogged' in properties && !player.sneaking
      if (soaks) world.put(at, serv.stateOf(name, { ...properties, waterlogged: true }))
      else world.put(fills ? at : last, fills ? 0 : serv.stateOf(fluid))
      player.useUp(slot)
      player.receive({ name: fills ? `${name}_bucket` : 'bucket', count: 1 }, slot)
    }
    if (fills || boundingBox === 'block') return
    last = at
  }
}

exports.tick = (serv) => {
  for (const player of serv.players) {
    const { slot, name, since } = player.using ?? {}
    const food = serv.registry.foodsByName[name]
    if ((!food && name !== 'potion') || serv.tickCount < since + EATING_TICKS) continue
    player.using = null
    if (player.slots[slot]?.name !== name) continue
    if (!food) {
      if (player.slots[slot].potion === 'fire_resistance') player.afflict('FireResistance', 60)
      player.slots[slot] = { name: 'glass_bottle', count: 1 }
      continue
    }
    player.useUp(slot)
    player.foodSaturation = Math.min(20, player.foodSaturation + food.saturation)
    player.updateFood(Math.min(20, player.food + food.foodPoints))
  }
  const sleepers = serv.players.filter(({ creative }) => !creative)
  if (sleepers.length && sleepers.every(({ asleepSince }) => serv.tickCount > asleepSince + SLEEP_TICKS)) {
    serv.setTime(0)
    for (const player of sleepers) player.wake()
  }
}

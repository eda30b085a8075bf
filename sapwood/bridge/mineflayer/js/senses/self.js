// The body itself, its inventory and its window. A report holds only the parts that have changed.
const { isBurning, isSleeping, metadata } = require('./metadata')
const { stationOf } = require('../stations')
const { stack } = require('./stacks')

const WORN_SLOTS = { head: 5, chest: 6, legs: 7, feet: 8, offhand: 45 }
const FULL_AIR = 300
const DAY_LENGTH = 24_000

const triple = ({ x, y, z }) => [x, y, z]
const snakeCase = (name) => name.replace(/\B[A-Z]/g, '_$&').toLowerCase()
const signedAngle = (yaw) => Math.atan2(Math.sin(yaw), Math.cos(yaw))

function windowKind ({ type }) {
  if (/generic_|hopper|shulker_box/.test(type)) return 'container'
  return type === 'minecraft:crafting' ? 'crafting' : stationOf({ type })?.kind ?? 'other'
}

class Self {
  sent = {}
  ticksSinceTime = 0
  experience = {}

  constructor (bot, wire) {
    this.bot = bot
    this.wire = wire
    bot._client.on('experience', ({ level, experienceBar }) => {
      this.experience = { level, level_progress: experienceBar }
    })
    // A server tells the time once a second.
    bot.on('time', () => { this.ticksSinceTime = 0 })
    bot.on('physicsTick', () => { this.ticksSinceTime += bot.time.doDaylightCycle ? 1 : 0 })
  }

  /** `overrides` are for the moment between the server's new life and the body's return to play. */
  report (overrides) {
    const { bot, wire } = this
    const parts = { me: { ...this.me(), ...overrides }, setting: this.setting() }
    if (wire.windows.whole) {
      Object.assign(parts, { inventory: this.inventory(), window: this.window() })
    }

    const report = { time: (bot.time.timeOfDay + this.ticksSinceTime) % DAY_LENGTH }
    for (const [name, part] of Object.entries(parts)) {
      const text = JSON.stringify(part)
      if (text !== this.sent[name]) report[name] = part
      this.sent[name] = text
    }
    return report
  }

  me () {
    const { bot } = this
    const { entity } = bot
    // At rest on the ground, the physics holds a tick of gravity that the floor will cancel.
    const fall = entity.onGround ? 0 : entity.velocity.y
    return {
      id: entity.id,
      position: triple(entity.position),
      velocity: [entity.velocity.x, fall, entity.velocity.z],
      yaw: signedAngle(entity.yaw),
      pitch: entity.pitch,
      health: Math.max(0, bot.health),
      food: bot.food,
      saturation: bot.foodSaturation,
      // Not `bot.oxygenLevel`, which takes the breath of any entity in sight for its own.
      air: Math.max(0, metadata(bot, entity, 'air_supply') ?? FULL_AIR),
      on_ground: entity.onGround,
      in_water: Boolean(entity.isInWater),
      in_lava: Boolean(entity.isInLava),
      burning: isBurning(bot, entity),
      sneaking: this.wire.sneaking,
      riding: this.wire.helm.vehicle?.id,
      ...this.experience,
      sleeping: isSleeping(bot, entity),
      effects: Object.keys(entity.effects).map((id) => snakeCase(bot.registry.effects[id]?.name ?? 'unknown'))
    }
  }

  setting () {
    const { entity, game, players, registry, username, world } = this.bot
    const here = entity.position.floored()
    return {
      dimension: game.dimension,
      difficulty: game.difficulty,
      game_mode: game.gameMode,
      biome: world.getColumnAt(here) ? registry.biomes[world.getBiome(here)]?.name : null,
      players: Object.keys(players).filter((name) => name !== username)
    }
  }

  inventory () {
    const { currentWindow, inventory, quickBarSlot } = this.bot
    const { slots, inventoryStart, hotbarStart, inventoryEnd } = currentWindow ?? inventory
    const carried = [...slots.slice(hotbarStart, inventoryEnd), ...slots.slice(inventoryStart, hotbarStart)]
      .map((item) => stack(this.bot, item))
    const equipment = { hand: carried[quickBarSlot] }
    for (const [place, slot] of Object.entries(WORN_SLOTS)) equipment[place] = stack(this.bot, inventory.slots[slot])
    return { slots: carried, equipment }
  }

  window () {
    const window = this.bot.currentWindow
    if (!window) return null
    const slots = window.slots.slice(0, window.inventoryStart).map((item) => stack(this.bot, item))
    return { kind: windowKind(window), at: this.wire.windowAt, slots, ...this.wire.station.describe() }
  }
}

module.exports = { Self, WORN_SLOTS, signedAngle, triple, windowKind }

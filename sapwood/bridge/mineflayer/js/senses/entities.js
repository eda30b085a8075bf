// The other entities. A report holds those that have changed, and the ids of those that have gone.
const loadItem = require('prismarine-item')
const { clean } = require('../secrets')
const { isCrouching, metadata } = require('./metadata')
const { signedAngle, triple } = require('./self')
const { stack } = require('./stacks')

/** By minecraft-data's type. Python corrects the mobs that it knows. */
const KINDS = { player: 'player', hostile: 'hostile', animal: 'animal', projectile: 'projectile' }
const KINDS_BY_NAME = { item: 'item', fishing_bobber: 'other' }
const TAMED = { wolf: 0x04, cat: 0x04, parrot: 0x04, horse: 0x02, donkey: 0x02, mule: 0x02, llama: 0x02, camel: 0x02 }
/** By the game's number for each. */
const PHASES = [
  'circling', 'strafing', 'approaching', 'landing', 'taking_off', 'breathing', 'watching', 'roaring', 'charging',
  'dying', 'hovering'
]
/** By the game's number for each. Those with none, and nitwits, do not trade. */
const PROFESSIONS = [
  null, 'armorer', 'butcher', 'cartographer', 'cleric', 'farmer', 'fisherman', 'fletcher', 'leatherworker',
  'librarian', 'mason', null, 'shepherd', 'toolsmith', 'weaponsmith'
]
const CLOUD_RADIUS = 3
const PETS = new Set(['wolf', 'cat', 'parrot'])
const SITTING = 0x01
const SHEARED = 0x10
const AGGRESSIVE = 0x04
const SLIMES = new Set(['slime', 'magma_cube'])
/** A server sends a moving mob's position at least this often. */
const UPDATE_TICKS = 3
const FLIGHT = { drag: 0.99, gravity: 0.05 }
const FALLING = /arrow$|potion$|^trident$/

class Entities {
  sent = new Map()
  /** Each entity's motion, worked out here because a server sends no velocity for a mob that walks. */
  tracks = new WeakMap()

  constructor (bot) {
    this.bot = bot
    this.Item = loadItem(bot.registry)
    bot._client.on('spawn_entity', ({ entityId, objectData }) => {
      if (bot.entities[entityId]?.name === 'fishing_bobber') bot.entities[entityId].anglerId = objectData
    })
    bot.on('physicsTick', () => {
      for (const entity of this.others()) this.follow(entity)
    })
  }

  /** Mineflayer makes a nameless entity for any id that a packet mentions. */
  others () {
    return Object.values(this.bot.entities).filter((entity) => entity.name && entity !== this.bot.entity)
  }

  trackOf (entity) {
    if (!this.tracks.has(entity)) {
      const [told, position, velocity] = [entity.position, entity.position, entity.velocity].map((v) => v.clone())
      this.tracks.set(entity, { told, position, velocity, quiet: 0 })
    }
    return this.tracks.get(entity)
  }

  follow (entity) {
    const track = this.trackOf(entity)
    const flying = FALLING.test(entity.name)
    track.quiet++
    if (!entity.position.equals(track.told)) {
      const step = entity.position.minus(track.told).scale(1 / Math.min(track.quiet, UPDATE_TICKS))
      track.velocity.update(flying ? entity.velocity : step)
      track.told.update(entity.position)
      track.position.update(entity.position)
      track.quiet = 0
    } else if (flying) {
      this.fly(track)
    } else if (track.quiet > UPDATE_TICKS) {
      track.velocity.set(0, 0, 0)
    }
  }

  /** An arrow's position comes once a second, and the client is left to fly it. */
  fly ({ position, velocity }) {
    if (!velocity.norm()) return
    position.add(velocity)
    velocity.scale(FLIGHT.drag).translate(0, -FLIGHT.gravity, 0)
    if (this.bot.blockAt(position, false)?.boundingBox !== 'empty') velocity.set(0, 0, 0)
  }

  report () {
    const entities = []
    const present = new Map()
    for (const entity of this.others()) {
      const description = this.describe(entity)
      if (entity.name === 'item' && !description.stack) continue // Its contents come in the next packet.
      const text = JSON.stringify(description)
      if (text !== this.sent.get(entity.id)) entities.push(description)
      present.set(entity.id, text)
    }
    const gone = [...this.sent.keys()].filter((id) => !present.has(id))
    this.sent = present
    return { entities, gone }
  }

  describe (entity) {
    const read = (key) => metadata(this.bot, entity, key)
    const { name } = entity
    const isDragon = name === 'ender_dragon'
    const track = this.trackOf(entity)
    const tag = read('custom_name')
    const worn = entity.equipment.slice(2, 6).filter(Boolean).map((piece) => piece.name).reverse()
    const contents = name === 'item' && read('item')
    const career = name === 'villager' ? read('villager_data') : undefined
    const profession = name === 'wandering_trader' ? name : PROFESSIONS[career?.villagerProfession] ?? undefined
    return {
      id: entity.id,
      name: name.replace(/^(splash|lingering)_potion$/, 'potion'),
      kind: KINDS_BY_NAME[name] ?? KINDS[entity.type] ?? 'other',
      position: triple(FALLING.test(name) ? track.position : entity.position),
      velocity: triple(track.velocity),
      yaw: signedAngle(isDragon ? entity.yaw + Math.PI : entity.headYaw ?? entity.yaw), // A dragon flies backward.
      pitch: entity.pitch,
      health: read('health'),
      label: entity.username ?? (tag ? clean(this.bot.plainText(tag)) : undefined),
      stack: contents ? stack(this.bot, this.Item.fromNotch(contents)) : undefined,
      sneaking: isCrouching(this.bot, entity) || undefined,
      primed: read('swell_dir') > 0 || undefined,
      tamed: Boolean(read('flags') & TAMED[name]) || undefined,
      owner: this.bot.entities[entity.anglerId]?.username ?? this.bot.uuidToUsername[read('owneruuid')],
      sitting: (PETS.has(name) && Boolean(read('flags') & SITTING)) || undefined,
      profession,
      rank: profession && (career?.level ?? 1),
      baby: read('baby') || undefined,
      sheared: Boolean(read('wool') & SHEARED) || undefined,
      held: entity.equipment[0]?.name,
      worn: worn.length ? worn : undefined,
      phase: isDragon ? PHASES[read('phase')] ?? 'hovering' : undefined,
      radius: name === 'area_effect_cloud' ? read('radius') ?? CLOUD_RADIUS : undefined,
      angry: Boolean(read('mob_flags') & AGGRESSIVE || read('creepy')) || undefined,
      size: SLIMES.has(name) ? read('size') ?? 1 : undefined // A server leaves out what has its first value.
    }
  }
}

module.exports = { Entities }

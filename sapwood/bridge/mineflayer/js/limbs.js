// Runs one command a limb, a step each tick.
const { Failure } = require('./script')
const { attack } = require('./commands/attack')
const { chat } = require('./commands/chat')
const { craft } = require('./commands/craft')
const { dig } = require('./commands/dig')
const { equip } = require('./commands/equip')
const { breakfall } = require('./commands/fall')
const { move } = require('./commands/move')
const { place } = require('./commands/place')
const { jump, look, sneak } = require('./commands/posture')
const { row } = require('./commands/row')
const { shoot } = require('./commands/shoot')
const { inscribe, select } = require('./commands/station')
const { close, toss, transfer } = require('./commands/transfer')
const { use } = require('./commands/use')

const COMMANDS = {
  attack, breakfall, chat, close, craft, dig, equip, inscribe, jump, look, move, place, row, select, shoot, sneak,
  toss, transfer, use
}
/** What neither closes a window nor gets a sleeper out of bed. */
const RESTFUL = new Set(['transfer', 'select', 'inscribe', 'look', 'chat', 'sneak'])
const PHYSICS_PAUSE_MS = 200

class Limbs {
  running = new Map()

  constructor (bot, wire, onResult) {
    this.bot = bot
    this.wire = wire
    this.onResult = onResult
    // Physics pauses outside the loaded chunks, and commands must still run out of time.
    this.fallback = setInterval(() => this.tick(), PHYSICS_PAUSE_MS)
    bot.on('physicsTick', () => {
      this.fallback.refresh()
      this.tick()
    })
    wire.on('answer', () => this.resume((job) => job.awaited?.()))
  }

  start (handle, limb, command) {
    this.stop(limb, 'cancelled')
    if (!RESTFUL.has(command.type)) {
      this.wire.windows.close()
      this.wire.wake()
    }
    this.run({ handle, limb, script: this.perform(limb, command) })
  }

  * perform (limb, command) {
    const { helm } = this.wire
    if (helm.vehicle && limb === 'legs' && command.type !== 'row') yield* helm.leave()
    yield* COMMANDS[command.type](this.bot, this.wire, command)
  }

  run (job) {
    this.running.set(job.limb, job)
    this.step(job)
  }

  cancel (handle) {
    for (const job of this.running.values()) {
      if (job.handle === handle) this.stop(job.limb, 'cancelled')
    }
  }

  stopAll (failure) {
    for (const limb of this.running.keys()) this.stop(limb, failure)
  }

  close () {
    clearInterval(this.fallback)
    this.stopAll('offline')
  }

  tick () {
    const { ticks, windows } = this.wire
    ticks.tick()
    // No command asked for this, so it has no handle and no result.
    if (windows.blank && !windows.recovering) this.run({ limb: 'windows', script: windows.recover() })
    this.resume(() => true)
    this.wire.tick()
  }

  resume (isDue) {
    for (const job of this.running.values()) {
      if (isDue(job)) this.step(job)
    }
  }

  step (job) {
    try {
      const { done, value } = job.script.next()
      if (done) this.finish(job)
      else job.awaited = value
    } catch (error) {
      if (!(error instanceof Failure)) console.error(error)
      this.finish(job, error.failure ?? 'refused', error.message)
    }
  }

  stop (limb, failure) {
    const job = this.running.get(limb)
    if (!job) return
    this.finish(job, failure)
    job.script.return()
  }

  finish ({ handle, limb }, failure, detail) {
    this.running.delete(limb)
    if (handle !== undefined) this.onResult({ handle, failure, detail })
  }
}

module.exports = { Limbs }

// The one control of time. A living agent's clock is Sapwood's, shared by all tabs; a replay's is this page's own.

import { recall, refreshNow, remember, send } from './api.js'
import { button, byId, clock, el, keyed, set, show } from './dom.js'

const SPEEDS = [0.25, 1, 2, 4, 16]
const scrubber = byId('scrubber')
const reel = { tick: Number(recall('tick')) || 0, leaving: null, speed: 1, playedAt: null, hit: null }
let shown = null

/** Take a replay to a tick. With `breaking`, it stops at a breakpoint that lies on the way. */
export function seek (tick, breaking = false) {
  if (!shown?.replay) return
  const { first, last } = shown.replay
  const leaving = breaking ? shown.tick : null
  Object.assign(reel, { tick: Math.min(Math.max(tick, first), last), leaving, playedAt: null, hit: null })
  refreshNow()
}

/** What to ask of a replay's next frame. */
export function wantedTime () {
  if (reel.playedAt !== null) {
    const now = performance.now()
    reel.tick += (Math.min(now - reel.playedAt, 1000) / 1000) * shown.rate * reel.speed
    Object.assign(reel, { playedAt: now, leaving: shown.tick })
  }
  return { tick: Math.floor(reel.tick), ...(reel.leaving !== null && { leaving: reel.leaving }) }
}

function followReplay ({ tick, hit, asked, replay }) {
  Object.assign(scrubber, { min: replay.first, max: replay.last })
  if (asked.tick === Math.floor(reel.tick)) { // or else the user has moved on meanwhile
    if (hit || tick !== asked.tick || tick === replay.last) Object.assign(reel, { tick, playedAt: null })
    Object.assign(reel, { leaving: null, hit: hit ?? reel.hit })
    scrubber.value = tick
    remember('tick', tick)
  }
  show(byId('marks'), replay, () => replay.marks.map((mark) => {
    const said = `${mark.sort} at ${clock(mark.tick)}: ${mark.text}`
    const pick = () => dispatchEvent(new CustomEvent('pick', { detail: mark }))
    const pin = set(button(`pin ${mark.sort}`, pick), { title: said, ariaLabel: said })
    pin.style.left = `${(100 * (mark.tick - replay.first)) / Math.max(replay.last - replay.first, 1)}%`
    return keyed(mark.id, pin)
  }))
  return { stopped: reel.playedAt === null, speed: reel.speed, hit: reel.hit }
}

function haltWords ({ clock: live, members }, { stopped, hit }) {
  const whose = hit && members.length > 1 ? `${hit.member}'s ` : ''
  const why = hit ? `Breakpoint on tick ${hit.tick}: ${whose}${hit.text}. ` : ''
  if (!live || !stopped) return why
  return why + (live.simulated ? 'The clock is stopped.' : 'Only the picture is frozen: the bot plays on.')
}

export function showClock (frame) {
  shown = frame
  const state = frame.replay ? followReplay(frame) : { ...frame.clock, hit: frame.hit }
  const onServer = frame.clock?.simulated === false
  const labels = frame.replay ? ['Hold', 'Play'] : onServer ? ['Freeze view', 'Go live'] : ['Stop clock', 'Run clock']
  frame.hit = state.hit
  byId('clock').hidden = false
  byId('clock').className = frame.replay ? 'replay' : state.stopped ? 'stopped' : ''
  byId('run').textContent = labels[Number(state.stopped)]
  byId('reel').hidden = byId('back').hidden = !frame.replay
  byId('step').hidden = byId('speed').hidden = onServer
  byId('now').textContent = `${clock(frame.tick)} · tick ${frame.tick}`
  show(byId('halt'), haltWords(frame, state), () => [el('span', '', haltWords(frame, state))])
  const speeds = [...new Set([...SPEEDS, state.speed ?? Infinity])].sort((a, b) => a - b)
  const option = (speed) => keyed(speed, set(el('option', '', speed === Infinity ? 'flat out' : `${speed}×`), { value: speed }))
  if (show(byId('speed'), state.speed, () => speeds.map(option))) byId('speed').value = state.speed ?? Infinity
}

function playOrHold () {
  const playing = reel.playedAt !== null
  seek(!playing && shown.tick === shown.replay.last ? shown.replay.first : shown.tick)
  if (!playing) reel.playedAt = performance.now()
  shown = { ...shown, tick: reel.tick }
}

byId('run').onclick = () => (shown.replay ? playOrHold() : send({ do: shown.clock.stopped ? 'play' : 'stop' }))
byId('step').onclick = () => (shown.replay ? seek(Math.floor(reel.tick) + 1) : send({ do: 'step' }))
byId('back').onclick = () => seek(Math.floor(reel.tick) - 1)
byId('speed').onchange = ({ target }) => {
  if (shown.replay) reel.speed = Number(target.value)
  else send({ do: 'speed', speed: Number(target.value) })
}
scrubber.oninput = () => seek(scrubber.valueAsNumber)

// What has happened, newest first. Sapwood filters, folds and pages it; this holds only what is on show.

import { complain, fetchLines, recall, refreshNow, remember } from './api.js'
import { seek } from './clock.js'
import { button, byId, clock, el, hint, keyed, pressed, set, show } from './dom.js'
import { explain, lineParts } from './why.js'

const FILTERS = ['all', 'chat', 'percepts', 'reflexes', 'tasks', 'actions', 'model', 'airi', 'trouble']
const list = byId('timeline')
const unfolded = new Map()
let filter = FILTERS.includes(recall('filter')) ? recall('filter') : 'all'
let page = null
let waiting = null
let pointedAt = false
let picked = null
let now = Infinity

const selection = () => ({ filter, search: byId('search').value.trim() })

export function wantedLines () {
  const newest = waiting ?? page
  return { ...selection(), ...(newest && { since: newest.entries[0]?.id ?? 0 }) }
}

export function resetTimeline () {
  page = waiting = null
  unfolded.clear()
  show(list, null, () => [])
  draw()
  refreshNow()
}

function pick ({ id, tick }) {
  picked = id
  explain(id)
  seek(tick)
  draw()
}

async function withLines (asked, use) {
  const before = page
  try {
    const lines = await fetchLines({ ...selection(), ...asked })
    if (page === before) use(lines)
    draw()
  } catch (error) {
    complain(error.message)
  }
}

const showOlder = () => withLines({ before: page.entries.at(-1).first }, ({ entries, older }) => {
  page = { entries: [...page.entries, ...entries], older }
})

function toggleRun ({ first, id }) {
  if (unfolded.delete(first)) draw()
  else withLines({ after: first - 1, before: id + 1, fold: false }, ({ entries }) => unfolded.set(first, entries))
}

function line (entry) {
  const row = button(entry.tick > now ? 'line later' : 'line', () => pick(entry), ...lineParts(entry))
  return keyed(entry.id, pressed(entry.id === picked, row))
}

function run (entry) {
  const lines = unfolded.get(entry.first)
  const summary = el('span', 'text', `${lines ? '▾' : '▸'} ${entry.run}`)
  const row = button('line run', () => toggleRun(entry), el('time', '', clock(entry.tick)), el('span', 'tag', 'actions'), summary)
  return [keyed(`run ${entry.first}`, set(row, { ariaExpanded: Boolean(lines) })), ...(lines ?? []).map(line)]
}

/** The list holds still while it is pointed at or scrolled down, so that a click lands where it was aimed. */
function draw () {
  if (waiting && !(page?.entries.length && (pointedAt || list.scrollTop > 0))) [page, waiting] = [waiting, null]
  byId('newer').hidden = !waiting
  if (page) {
    show(list, [page, picked, page.entries.filter(({ tick }) => tick > now).length, [...unfolded]], () => [
      ...page.entries.flatMap((entry) => (entry.run ? run(entry) : line(entry))),
      page.older && keyed('older', button('older', showOlder, 'Show older lines')),
      !page.entries.length && hint('Nothing of the kind so far.')
    ])
  }
  const choose = (name) => () => {
    remember('filter', (filter = name))
    resetTimeline()
  }
  show(byId('filters'), filter, () => FILTERS.map((name) => pressed(name === filter, button('', choose(name), name))))
}

export function showTimeline ({ entries, older, tick, replay }) {
  if (entries) waiting = { entries, older }
  if (replay) now = tick
  draw()
}

function release () {
  pointedAt = false
  list.scrollTop = 0
  draw()
}

list.onpointerenter = () => { pointedAt = true }
list.onpointerleave = ({ pointerType, relatedTarget }) => {
  pointedAt = pointerType === 'touch' || relatedTarget === byId('newer') // A finger leaves after every tap.
  draw()
}
list.onscroll = draw
byId('newer').onclick = release
byId('scrubber').addEventListener('input', release)
byId('run').addEventListener('click', release)
byId('search').oninput = resetTimeline
addEventListener('pick', ({ detail }) => pick(detail))

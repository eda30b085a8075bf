// The panel under the tree: breakpoints and forcing, the blackboard, and the profile.

import { refreshNow, send } from './api.js'
import { seek } from './clock.js'
import { button, byId, clock, el, hint, keyed, percent, pressed, set, show } from './dom.js'
import { pickedPath } from './tree.js'

const TABS = ['breakpoints', 'blackboard', 'profile']
const EVENTS = { start: 'starts', success: 'succeeds', failure: 'fails', change: 'changes' }
const RESULTS = { SUCCESS: 'succeed', FAILURE: 'fail', RUNNING: 'keep running' }
const COLUMNS = { ticks: 'game time', total: 'CPU', own: 'own CPU' }
const SHARES_SHOWN = 60
let tab = TABS[0]
let ranking = 'ticks'
let board = { values: {}, changed: [], tick: null }

export const wantsProfile = () => tab === 'profile'

const row = (label, ...children) => el('div', 'choices', el('span', 'label', label), ...children)
const lastName = (path) => path.slice(path.lastIndexOf('/') + 1)
const within = (path, { name }) => lastName(path.slice(0, path.lastIndexOf(`/${name}`))).replace(/^./, ' in $&')

function showPicked ({ tree, paths, forced, breakpoints, replay }) {
  const path = pickedPath()
  const [, , kind, name, , caption] = tree[paths.lastIndexOf(path)] ?? []
  const isForced = forced.includes(path)
  show(byId('picked'), [path, name, isForced && caption, breakpoints], () => {
    if (!name) return [hint(`Click a node to break on it${replay ? '' : ' or force its result'}.`)]
    const breaks = Object.entries(EVENTS).map(([on, words]) => {
      const armed = breakpoints.some((each) => each.node === path && each.on === on)
      return pressed(armed, button('', () => send({ do: armed ? 'unbreak' : 'break', breakpoint: { node: path, on } }), words))
    })
    const forces = Object.entries(RESULTS).map(([result, words]) => {
      const held = isForced && caption.endsWith(words)
      const choice = button('', () => send({ do: 'force', path, result: held ? null : result }), words)
      return pressed(held, set(choice, { title: 'From the next tick on' }))
    })
    return [el('h3', '', name, el('small', '', kind)), row('Break when it', ...breaks), !replay && row('Force it to', ...forces)]
  })
}

function showBreakpoints ({ tree, forced, breakpoints, replay }) {
  const item = (key, kind, text, undo, control) => keyed(key, el(
    'div', 'line', el('span', `tag ${kind}`, kind), set(el('span', 'text', text), { title: key }), button('', () => send(control), undo)
  ))
  show(byId('breakpoints'), [forced, breakpoints], () => [
    ...forced.map((path) => item(path, 'forced', lastName(path), 'Free', { do: 'force', path, result: null })),
    ...breakpoints.map((breakpoint) => {
      const { node, on } = breakpoint
      const text = `${node.startsWith('/') ? lastName(node) : node || 'any node'} ${EVENTS[on]}`
      return item(`${node} ${on}`, 'break', text, 'Remove', { do: 'unbreak', breakpoint })
    }),
    replay && breakpoints.length > 0 && keyed('jump', row(
      'Go to the',
      button('', () => seek(replay.first, true), 'previous hit'),
      button('', () => seek(replay.last, true), 'next hit')
    ))
  ])
  const names = [...new Set(tree.map((node) => node[3]))]
  if (document.activeElement !== byId('break-name')) show(byId('names'), names, () => names.map((name) => el('option', '', name)))
}

/** What has changed since the tick that was shown before is lit up. */
function showBlackboard ({ tick, portrait: { blackboard } }) {
  if (tick !== board.tick) {
    const changed = Object.keys(blackboard).filter((key) => board.tick !== null && blackboard[key] !== board.values[key])
    board = { values: blackboard, changed, tick }
  }
  show(byId('blackboard-tab'), [blackboard, board.changed], () => {
    const rows = Object.entries(blackboard).map(([key, value]) =>
      keyed(key, el('tr', board.changed.includes(key) ? 'changed' : '', el('th', '', key), el('td', 'code', value)))
    )
    return [rows.length ? el('table', '', ...rows) : hint('Nothing is on the blackboard.')]
  })
}

function showProfile ({ profile, replay }) {
  if (!profile) return
  const columns = replay ? ['ticks'] : Object.keys(COLUMNS)
  const rank = (column) => () => {
    ranking = column
    refreshNow()
  }
  show(byId('profile-tab'), [profile, ranking], () => {
    const heads = columns.map((column) => el('td', '', pressed(column === ranking, button('', rank(column), COLUMNS[column]))))
    const rows = Object.entries(profile.shares)
      .sort(([, a], [, b]) => b[ranking] - a[ranking])
      .slice(0, SHARES_SHOWN)
      .map(([path, share]) => keyed(path, el(
        'tr', '', set(el('th', '', share.name, el('span', 'kind', within(path, share))), { title: path }),
        ...columns.map((column) => el('td', '', percent(share[column], column === 'ticks' ? profile.ticks : profile.cpu)))
      )))
    const scope = replay
      ? 'in the whole recording, which holds no CPU times'
      : `watched, at ${(profile.cpu / 1e6 / (profile.ticks || 1)).toFixed(2)} ms of CPU a tick`
    return [el('small', '', `${clock(profile.ticks)} ${scope}`), el('table', 'shares', el('tr', 'tabs', el('th', ''), ...heads), ...rows)]
  })
}

export function showDebugger (frame) {
  const open = (name) => () => {
    tab = name
    refreshNow()
  }
  show(byId('debug-tabs'), tab, () => TABS.map((name) => pressed(name === tab, button('', open(name), name))))
  for (const name of TABS) byId(`${name}-tab`).hidden = name !== tab
  showPicked(frame)
  showBreakpoints(frame)
  showBlackboard(frame)
  showProfile(frame)
}

addEventListener('node', () => {
  if (!wantsProfile()) tab = TABS[0]
  byId('breakpoints-tab').scrollTop = 0
})
byId('break-on').append(...Object.entries(EVENTS).map(([value, words]) => set(el('option', '', words), { value })))
byId('new-breakpoint').onsubmit = async (event) => {
  event.preventDefault()
  const breakpoint = { node: byId('break-name').value.trim(), on: byId('break-on').value }
  if (await send({ do: 'break', breakpoint })) byId('break-name').value = ''
}

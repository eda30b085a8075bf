// The tree as an outline. The active path and the plan are open; the rest folds away until it is asked for.

import { refreshNow } from './api.js'
import { button, byId, el, keyed, percent, pressed, set, show } from './dom.js'

const MARKS = { RUNNING: '●', SUCCESS: '✓', FAILURE: '✗', WAITING: '◌', UNMET: '–', INVALID: '○' }
const FAMILIES = { reflex: 'reflex', selector: 'first that can', sequence: 'in order', parallel: 'side by side' }
const KINDS = new Map([['Choose', "the model's choice"], ['RandomChoice', 'at random'], ['Parallel', 'in parallel']])
const chosen = new Map()
let picked = null
let followed = ''

export const pickedPath = () => picked

/** A condition that is false, and a branch that it has turned away, are no trouble and get no red cross. */
function excuse (node) {
  node.children.forEach(excuse)
  const failed = node.children.filter((child) => ['FAILURE', 'UNMET'].includes(child.status))
  const turnedAway = failed.length > 0 && failed.every((child) => child.status === 'UNMET')
  const held = ['paused', 'stopped'].includes(node.message)
  if (node.status === 'FAILURE' && (turnedAway || held || (node.kind === 'Condition' && !node.message))) node.status = 'UNMET'
  return node
}

function grow ({ tree, paths }) {
  const above = []
  tree.forEach(([depth, family, kind, name, status, message], at) => {
    above[depth] = { path: paths[at], depth, family, kind, name, status, message, children: [] }
    above[depth - 1]?.children.push(above[depth])
  })
  return excuse(above[0])
}

const size = (node) => node.children.reduce((sum, child) => sum + size(child), node.children.length)

function runningReflex (node) {
  if (node.status !== 'RUNNING') return null
  return node.family === 'reflex' ? node : node.children.map(runningReflex).find(Boolean)
}

function nameButton (node, className, frame) {
  const pick = () => {
    picked = node.path
    dispatchEvent(new Event('node'))
    refreshNow()
  }
  const armed = frame.breakpoints.some((each) => [node.path, node.name].includes(each.node))
  const name = button(`${className}${armed ? ' armed' : ''}`, pick, node.name)
  return keyed('name', pressed(node.path === picked, set(name, { title: `${node.kind}: ${node.status.toLowerCase()}` })))
}

function foldButton (node, open) {
  const fold = () => {
    chosen.set(node.path, !open)
    refreshNow()
  }
  const folder = button('fold', fold, open ? '▾' : `▸ ${size(node)}`)
  return keyed('fold', set(folder, { ariaExpanded: open, ariaLabel: `${open ? 'Fold' : 'Unfold'} ${node.name}` }))
}

function shares (node, { profile, replay }) {
  const share = profile?.shares[node.path]
  const cpu = share && !replay ? ` · ${percent(share.total, profile.cpu)} CPU` : ''
  return share && el('span', 'share', `${percent(share.ticks, profile.ticks)} time${cpu}`)
}

/** `planned` is true within the conscious branch, whose plan stays open while a reflex holds it up. */
function draw (node, frame, inhibitor, planned) {
  const inPlan = planned || node.kind === 'Work'
  const isParent = node.children.length > 0
  const isHit = frame.hit?.member === frame.name && frame.hit.path === node.path
  const aboveHit = frame.hit?.path.startsWith(`${node.path}/`)
  const atWork = node.status === 'RUNNING' || (inPlan && node.status !== 'SUCCESS')
  const byDefault = byId('unfold').checked || atWork || (node.depth < 2 && node.family !== 'reflex')
  const open = isParent && (aboveHit || (chosen.get(node.path) ?? byDefault))
  if (node.family === 'reflex' && !open && !isHit && ['WAITING', 'INVALID'].includes(node.status) && !node.message) {
    return keyed(node.path, el('span', '', nameButton(node, inhibitor ? 'dormant held' : 'dormant', frame)))
  }
  const row = el(
    'div', `node ${node.status.toLowerCase()}${isHit ? ' hit' : ''}`,
    el('span', 'mark', MARKS[node.status]),
    nameButton(node, 'name', frame),
    isParent && foldButton(node, open),
    isParent && el('span', 'kind', KINDS.get(node.kind) ?? FAMILIES[node.family] ?? node.kind.toLowerCase()),
    inhibitor && el('span', 'inhibited', `inhibited by ${inhibitor.name}`),
    shares(node, frame),
    node.message && el('span', 'message', node.message)
  )
  let winner = null
  const children = (open ? node.children : []).map((child) => {
    const drawn = draw(child, frame, winner, inPlan)
    if (node.family === 'selector') winner ??= runningReflex(child)
    return drawn
  })
  return keyed(node.path, el('div', '', row, open && el('div', `children ${node.status.toLowerCase()}`, ...children)))
}

/** Keep in sight the node that hit a breakpoint, or else the one at work, unless the user is pointing here. */
function follow (panel) {
  const tip = panel.querySelector('.hit') ?? panel.querySelector('.children.running > div > .node.running:only-child')
  if (!tip || tip.parentElement.key === followed || panel.matches(':hover')) return
  followed = tip.parentElement.key
  const top = tip.getBoundingClientRect().top - panel.getBoundingClientRect().top
  if (top < 0 || top > panel.clientHeight - 40) panel.scrollTop += top - panel.clientHeight / 2
}

export function showTree (frame) {
  const data = [frame.tree, frame.breakpoints, frame.hit, frame.profile, picked, [...chosen], byId('unfold').checked]
  if (show(byId('tree'), data, () => [draw(grow(frame), frame)])) follow(byId('tree'))
}

byId('unfold').onchange = () => {
  chosen.clear()
  refreshNow()
}

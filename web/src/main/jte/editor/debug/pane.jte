<form id="debug-start" class="stack" autocomplete="off" hx-post="/console/editor/debug" hx-include="#draft" hx-target="#debug-run" hx-sync="this:drop">
  <div id="debug-inputs" class="stack"></div>
  <div class="field">
    <label for="time-limit">Time limit <span class="hint">for each move, up to 5m</span></label>
    <input id="time-limit" name="run.timeLimit" placeholder="30s">
  </div>
  <label class="check"><input type="checkbox" name="run.live" id="live">Run live: commit its writes and sends</label>
  <div><button class="primary">Run</button></div>
  <p class="hint">Unless it is live, a run leaves no trace. To set a breakpoint, click a line's number or a step's left edge, or press F9. With none, the run stops before its first step.</p>
</form>
<div id="debug-run" class="stack" hx-include="#draft" hx-target="this" hx-sync="this:drop"></div>

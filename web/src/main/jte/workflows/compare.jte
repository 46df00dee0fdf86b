@import dev.lockstep.web.console.pages.Link
@param dev.lockstep.runtime.definitions.Workflow workflow
@param int from
@param int to
<form class="row compare" action="${Link.to("workflows", workflow.name(), "difference").href()}">
  <label>From <input type="number" name="from" value="${from}" min="1" max="${workflow.version()}" required></label>
  <label>to <input type="number" name="to" value="${to}" min="1" max="${workflow.version()}" required></label>
  <button class="small">Compare</button>
</form>

@import dev.lockstep.runtime.definitions.Versions
@import dev.lockstep.web.console.pages.Link
@param Versions.Version newest
@param String over
<form class="note warn row" hx-post="/console/editor/deploy" hx-include="#draft" hx-target="#outcome">
  <input type="hidden" name="draft.over" value="${over}">
  <p>
    ${newest.deployedBy()} has deployed
    <a target="_blank" href="${Link.to("workflows", newest.workflow()).href()}">version ${newest.number()} of ${newest.workflow()}</a>,
    which your text is not made from.
  </p>
  <button class="small">Deploy over it</button>
</form>

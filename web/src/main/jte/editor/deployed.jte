@import dev.lockstep.runtime.definitions.DefinitionStore
@import dev.lockstep.web.console.pages.Link
@param DefinitionStore.Stored stored
@param String seen
!{var workflow = stored.workflow();}
<p class="note ok" data-address="${Link.to("editor").and("workflow", workflow.name()).href()}">
  @if(stored.changed())Deployed as version ${workflow.version()}.@else Version ${workflow.version()} has this text already.@endif
  @if(!workflow.isActive())The workflow is deactivated.@endif
  <a href="${Link.to("workflows", workflow.name()).href()}">Open ${workflow.name()}</a>
</p>
<input type="hidden" name="draft.seen" id="seen" value="${seen}" hx-swap-oob="true">
<div id="opened" hx-swap-oob="innerHTML">@template.editor.opened(name = workflow.name(), version = workflow.version())</div>

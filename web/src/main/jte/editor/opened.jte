@import dev.lockstep.web.console.pages.Link
@param String name
@param int version
@if(name == null)
  <h1>New workflow</h1>
@else
  <h1><a href="${Link.to("workflows", name).href()}">${name}</a></h1>
  <span class="badge">version ${version}</span>
@endif

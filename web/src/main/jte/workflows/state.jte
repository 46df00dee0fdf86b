@param dev.lockstep.runtime.definitions.Workflow workflow
@if(workflow.isActive())<span class="badge ok">active</span>@else<span class="badge warn">deactivated</span>@endif

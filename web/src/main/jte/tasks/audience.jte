@import dev.lockstep.web.console.pages.*
@param Item task
${Show.cut(task.text("assignee"), 80)}
@if(task.has("group"))<span class="muted">${task.has("assignee") ? "or group" : "Group"}</span> ${Show.cut(task.text("group"), 80)}@elseif(!task.has("assignee"))<span class="muted">Anyone</span>@endif
@if(task.has("claimedBy"))<span class="badge info">claimed by ${task.text("claimedBy")}</span>@endif

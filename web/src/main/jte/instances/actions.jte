@import dev.lockstep.web.console.pages.*
@param Item instance
@param Refused refused
@param int newest
!{String awaited = instance.items("waitingFor").stream().filter(wait -> wait.has("name")).map(wait -> wait.text("name")).findFirst().orElse("");}
!{String status = instance.text("status");}
!{String base = Link.to("instances", instance.text("id")).href();}
<div class="row">
  @if(status.equals("faulted"))
    <button class="primary" data-opens="retry">Retry…</button>
    <button data-opens="skip">Skip step…</button>
  @elseif(status.equals("suspended"))
    <button class="primary" data-opens="resume">Resume…</button>
  @else
    <button data-opens="suspend">Suspend…</button>
  @endif
  <button data-opens="message">Send message…</button>
  @if(newest > 1)<button data-opens="migrate">Migrate…</button>@endif
  <button class="danger" data-opens="cancel">Cancel…</button>
  <button class="danger" data-opens="terminate">Terminate…</button>

  @if(status.equals("faulted"))
    @template.parts.dialog(action = "retry", base = base, refused = refused, title = "Retry", submit = "Retry",
      about = "The instance goes on from the step that failed.",
      fields = @`@template.instances.set(action = "retry", instance = instance, refused = refused)`)
    @template.parts.dialog(action = "skip", base = base, refused = refused, title = "Skip the failed step", submit = "Skip the step",
      about = "The step is not done, and the instance goes on after it. Set what it would have set.",
      fields = @`@template.instances.set(action = "skip", instance = instance, refused = refused)`)
  @elseif(status.equals("suspended"))
    @template.parts.dialog(action = "resume", base = base, refused = refused, title = "Resume", submit = "Resume",
      about = "Messages and timers that came meanwhile take effect.")
  @else
    @template.parts.dialog(action = "suspend", base = base, refused = refused, title = "Suspend", submit = "Suspend",
      about = "The instance is held until it is resumed. Its messages and timers are kept.")
  @endif
  @template.parts.dialog(action = "message", base = base, refused = refused, title = "Send a message", submit = "Send",
    about = "It is stored until a step receives it. The history notes that you sent it.", fields = @`
    <input type="hidden" name="id" value="${refused.typed("message", "id", "console-" + java.util.UUID.randomUUID())}">
    <div class="field"><label for="message-name">Name</label><input id="message-name" name="name" required value="${refused.typed("message", "name", awaited)}"></div>
    <div class="field">
      <label for="message-body">Body <span class="hint">JSON, optional</span></label>
      <textarea id="message-body" name="body" class="mono" rows="4" spellcheck="false">${refused.typed("message", "body", "")}</textarea>
    </div>
  `)
  @template.parts.dialog(action = "migrate", base = base, refused = refused, title = "Migrate", submit = "Migrate",
    about = "Moves the instance to another version. A move that cannot be made changes nothing.", fields = @`
    <div class="field">
      <label for="migrate-version">To version <span class="hint">it is on ${instance.text("version")}, and the newest is ${newest}</span></label>
      <input id="migrate-version" name="version" type="number" min="1" max="${newest}" required value="${refused.typed("migrate", "version", String.valueOf(newest))}">
    </div>
  `)
  @template.parts.dialog(action = "cancel", base = base, refused = refused, title = "Cancel this instance", submit = "Cancel the instance", danger = true,
    about = "What is running is cancelled, and the workflow cleans up and undoes its work. It cannot be resumed.")
  @template.parts.dialog(action = "terminate", base = base, refused = refused, title = "Terminate this instance", submit = "Terminate", danger = true,
    about = "It ends at once, with no clean-up and nothing undone. It cannot be resumed.")
</div>

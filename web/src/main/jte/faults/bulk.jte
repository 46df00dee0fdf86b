@import dev.lockstep.runtime.bulk.Action
@import dev.lockstep.web.console.pages.*
@param Visit visit
@param Action action
@param java.util.Map<String, Object> filter
@param Integer newest
@param Refused refused
@template.layout.page(visit = visit, title = "Change many instances", section = "Faults", content = @`
  <div class="heading"><div><h1>Change many instances</h1><p>A dry run comes first. It says what would happen, and changes nothing.</p></div></div>
  <form class="card single" method="post" action="${Link.to("bulk", "new", action.label()).filteredBy(filter).href()}">
    <header>
      <nav class="switch" aria-label="Action">
        @for(Action each : Action.values())
          <a href="${Link.to("bulk", "new", each.label()).filteredBy(filter).href()}" aria-current="${each == action ? "page" : null}">${Show.capital(each.label())}</a>
        @endfor
      </nav>
    </header>
    <div class="body stack">
      @if(refused.is("bulk"))<p class="note bad" role="alert">${refused.detail()}</p>@endif
      <div class="field"><h3>All instances that match</h3><div class="row">@template.faults.filter(filter = filter)</div></div>
      @if(action == Action.RETRY)
        <div class="field">
          <label for="set">Set variables first <span class="hint">a JSON object, optional</span></label>
          <textarea id="set" name="set" class="mono" rows="3" spellcheck="false" placeholder='{"amount": 12.50}'>${refused.form().text("set")}</textarea>
        </div>
        <label class="check"><input type="checkbox" name="skip" checked="${refused.form().has("skip")}">Skip the failed step</label>
      @elseif(action == Action.MIGRATE && newest == null)
        <p class="note warn">A migration is within one workflow. Name it in the search.</p>
      @elseif(action == Action.MIGRATE)
        <div class="field">
          <label for="version">To version <span class="hint">the newest is ${newest}</span></label>
          <input id="version" name="version" type="number" min="1" max="${newest}" required value="${refused.typed("bulk", "version", newest.toString())}">
        </div>
      @endif
      <div class="field">
        <label for="reason">Reason <span class="hint">goes in each history, with your name</span></label>
        <input id="reason" name="reason" value="${refused.form().text("reason")}" autocomplete="off">
      </div>
    </div>
    <footer><button class="primary">Do a dry run</button></footer>
  </form>
`)

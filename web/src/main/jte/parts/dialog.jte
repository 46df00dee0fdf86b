@import dev.lockstep.web.console.pages.Refused
@import gg.jte.Content
@param String action
@param String base
@param String title
@param String about
@param String submit
@param boolean danger = false
@param boolean reason = true
@param Refused refused = Refused.NONE
@param Content fields = null
<dialog id="${action}" aria-labelledby="${action}-title" data-open="${refused.is(action) ? "true" : null}">
  <form class="stack" method="post" action="${base}/${action}">
    <div><h2 id="${action}-title">${title}</h2><p class="muted">${about}</p></div>
    @if(refused.is(action))<p class="note bad" role="alert">${refused.detail()}</p>@endif
    ${fields}
    @if(reason)
      <div class="field">
        <label for="${action}-reason">Reason <span class="hint">goes in the history, with your name</span></label>
        <input id="${action}-reason" name="reason" value="${refused.typed(action, "reason", "")}" autocomplete="off">
      </div>
    @endif
    <div class="row end">
      <button type="button" data-closes>Close</button>
      <button class="primary ${danger ? "danger" : ""}">${submit}</button>
    </div>
  </form>
</dialog>

@import dev.lockstep.web.console.pages.*
@param String action
@param Item instance
@param Refused refused
<%-- Without the revision, a step that has failed since this page was drawn could be skipped unseen. --%>
<input type="hidden" name="revision" value="${instance.text("revision")}">
<div class="field">
  <label for="${action}-set">Set variables first <span class="hint">a JSON object, optional</span></label>
  <textarea id="${action}-set" name="set" class="mono" rows="3" spellcheck="false" placeholder='{"amount": 12.50}'>${refused.typed(action, "set", "")}</textarea>
</div>

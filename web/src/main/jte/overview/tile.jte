@import dev.lockstep.web.console.pages.Show
@param String label
@param long number
@param String href
@param String alarm = ""
<a class="card tile ${number > 0 ? alarm : ""}" href="${href}"><span>${Show.capital(label)}</span> <strong>${Show.number(number)}</strong></a>

@param String value
@if(!value.isEmpty())<pre class="sample">${value}</pre>@endif
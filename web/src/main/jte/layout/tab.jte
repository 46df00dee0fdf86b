@param String href
@param String label
@param String section
<a href="${href}" aria-current="${label.equals(section) ? "page" : null}">${label}</a>

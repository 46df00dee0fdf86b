package dev.lockstep.web.api;

import dev.lockstep.core.values.Json;
import jakarta.servlet.RequestDispatcher;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;

/** The error page, so that a missing login is a problem document too. */
@WebServlet("/problem")
public class ProblemPage extends HttpServlet {
    private static final long serialVersionUID = 1L;

    @Override
    protected void service(HttpServletRequest request, HttpServletResponse response) throws IOException {
        int status = request.getAttribute(RequestDispatcher.ERROR_STATUS_CODE) instanceof Integer code ? code : 404;
        // This is how the container reports a login that its realm could neither accept nor refuse.
        if (status == 500
                && request.getUserPrincipal() == null
                && request.getAttribute(RequestDispatcher.ERROR_EXCEPTION) == null) {
            status = 503;
            response.setHeader("Retry-After", "1");
        }
        response.setStatus(status);
        response.setContentType(Problems.MEDIA_TYPE);
        response.getOutputStream().write(Json.bytes(Problems.plain(status)));
    }
}

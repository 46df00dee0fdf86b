package dev.lockstep.benchmarks.archive;

import dev.lockstep.benchmarks.driver.Monitor;
import jakarta.annotation.Resource;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSContext;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import javax.sql.DataSource;

/** Runs one {@link RelayLoad} inside the server, and answers with the figures. */
@WebServlet({"/relay/backlog", "/relay/latency"})
public class RelayServlet extends HttpServlet {
    @Resource(lookup = "java:/ConnectionFactory")
    ConnectionFactory broker;

    @Resource(lookup = "java:/jdbc/LockstepPlain")
    DataSource database;

    @Override
    protected void doPost(HttpServletRequest request, HttpServletResponse response) throws IOException {
        response.setContentType("text/plain;charset=UTF-8");
        var answer = response.getWriter();
        try (var monitor = new Monitor(database.getConnection());
                var jms = broker.createContext(JMSContext.SESSION_TRANSACTED)) {
            var load = new RelayLoad(jms, monitor, request.getParameter("name"));
            int messages = Integer.parseInt(request.getParameter("messages"));
            answer.print(
                    request.getServletPath().endsWith("latency")
                            ? load.latency(messages)
                            : load.backlog(messages, Integer.parseInt(request.getParameter("poisoned"))));
        } catch (Exception e) {
            response.setStatus(HttpServletResponse.SC_INTERNAL_SERVER_ERROR);
            e.printStackTrace(answer);
        }
    }
}

package dev.lockstep.benchmarks.archive;

import dev.lockstep.api.Workflows;
import dev.lockstep.benchmarks.driver.Driver;
import dev.lockstep.benchmarks.driver.Monitor;
import dev.lockstep.benchmarks.driver.Plan;
import jakarta.annotation.Resource;
import jakarta.enterprise.concurrent.ManagedExecutorService;
import jakarta.inject.Inject;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import javax.sql.DataSource;

/** Takes a plan, a word on each line, runs it inside the server, and answers with the figures. */
@WebServlet("/driver")
public class DriverServlet extends HttpServlet {
    @Inject
    Workflows workflows;

    @Inject
    BackgroundStarts background;

    @Resource
    ManagedExecutorService threads;

    @Resource(lookup = "java:/jdbc/LockstepPlain")
    DataSource database;

    @Override
    protected void doPost(HttpServletRequest request, HttpServletResponse response) throws IOException {
        response.setContentType("text/plain;charset=UTF-8");
        var answer = response.getWriter();
        try (var monitor = new Monitor(database.getConnection())) {
            Plan plan = Plan.parse(request.getReader().lines().toList());
            answer.print(new Driver(plan, new JavaContender(workflows, background), monitor, threads).run());
        } catch (Exception e) {
            response.setStatus(HttpServletResponse.SC_INTERNAL_SERVER_ERROR);
            e.printStackTrace(answer);
        }
    }
}

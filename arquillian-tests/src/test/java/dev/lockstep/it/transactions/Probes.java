package dev.lockstep.it.transactions;

import dev.lockstep.api.WorkflowStep;
import jakarta.annotation.Resource;
import jakarta.ejb.Stateless;
import java.sql.SQLException;
import javax.sql.DataSource;

/** Step beans that wait and ask. */
@Stateless
public class Probes {
    @Resource
    DataSource own;

    @Resource(lookup = "java:/jdbc/second")
    DataSource second;

    @WorkflowStep("passGate")
    public void pass(Gate gate) {
        gate.pass();
    }

    /** The failure makes its instance go carefully. */
    @WorkflowStep("stumbleThenPassGate")
    public void stumbleThenPass(Gate gate) throws SQLException {
        if (gate.arrivals() == 0) {
            gate.arrive();
            throw new SQLException("deadlock detected", "40P01");
        }
        gate.pass();
    }

    @WorkflowStep("askDatabase")
    public String ask(String datasource, String query) throws SQLException {
        DataSource source = datasource.equals("second") ? second : own;
        try (var connection = source.getConnection();
                var statement = connection.createStatement();
                var rows = statement.executeQuery(query)) {
            rows.next();
            return rows.getString(1);
        }
    }
}

package io.gale.ui.pages;

import io.gale.generated.Control;
import io.gale.text.Secrets;
import java.util.Map;
import org.apache.storm.thrift.TException;
import org.jspecify.annotations.Nullable;

/** The settings of the leading Nimbus. */
public record ConfigurationPage(Map<String, @Nullable Object> settings) implements Page {
    @SuppressWarnings("UnusedVariable") // Every page is loaded alike.
    static ConfigurationPage load(Control.Iface nimbus, Visit visit) throws TException {
        return new ConfigurationPage(Secrets.hideIn(nimbus.getNimbusConf()));
    }

    @Override
    public String template() {
        return "configuration";
    }
}

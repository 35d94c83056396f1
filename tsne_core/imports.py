"""scikit-learn takes most of a second to import, so functions import it when they need it."""

import threading

# Hold this for such an import. Python lets a second thread into a package that the first is still
# setting up, and scikit-learn then fails with "partially initialized module".
ONE_AT_A_TIME = threading.RLock()

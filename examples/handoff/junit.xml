<testsuite name="pytest" tests="1" failures="0" errors="0">
  <testcase classname="tests.test_invoice" name="test_discount"/>
</testsuite>

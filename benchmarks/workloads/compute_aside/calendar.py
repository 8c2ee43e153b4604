from datetime import datetime, timedelta


def main():
    start = datetime(2000, 1, 1)
    unlucky = []
    workdays = 0
    for n in range(10000):
        day = start + timedelta(days=n)
        weekday = day.weekday()
        if weekday < 5:
            workdays += 1
        if weekday == 4 and day.day == 13:
            unlucky.append(day.isoformat()[:10])
    return {"workdays": workdays, "unlucky": unlucky}


main()
